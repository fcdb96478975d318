/**
 * The one material of the cube. The lit materials of three.js draw the same picture, but their
 * shaders take several times as long to compile, and the page waits for that.
 */

import { CanvasTexture, type Material, RawShaderMaterial } from "three";

/** The lamp goes with the camera, so that no side of the cube is ever in the dark. */
const vertexShader = `
  uniform mat4 projectionMatrix, modelViewMatrix;
  uniform mat3 normalMatrix;
  attribute vec3 position, normal;
  attribute vec2 uv;
  varying vec2 place;
  varying float light;

  void main() {
    float facing = dot(normalize(normalMatrix * normal), normalize(vec3(-1.5, 3.0, 4.2)));
    // The colors are sRGB, so the light is given their gamma.
    light = pow(0.67 + 0.4 * max(facing, 0.0), 1.0 / 2.2);
    place = uv;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = `
  precision mediump float;
  uniform sampler2D picture;
  varying vec2 place;
  varying float light;

  void main() {
    gl_FragColor = vec4(light * texture2D(picture, place).rgb, 1.0);
  }`;

/** Returns a material that shows a square of `side` pixels, as `paint` fills it. */
export function surface(side: number, paint: (pen: CanvasRenderingContext2D) => void): Material {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) paint(pen);
  const uniforms = { picture: { value: new CanvasTexture(canvas) } };
  return new RawShaderMaterial({ vertexShader, fragmentShader, uniforms });
}
