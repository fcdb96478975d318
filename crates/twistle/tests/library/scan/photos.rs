//! Finding faces in rendered pictures.

use twistle::ErrorCode;
use twistle::scan::{Photo, Scanner};

use super::cubes::{faces, scrambled, shuffled};
use super::offers;
use super::render::{Camera, Picture, Random, Scene, Style};

const STYLES: [Style; 3] = [Style::BlackBody, Style::Stickerless, Style::WhiteBody];

fn photo(picture: &Picture) -> Photo {
    Photo::from_pixels(picture.width, picture.height, &picture.rgb).unwrap()
}

/// Scans one rendered cube for each seed. Returns how many were read rightly, how many wrongly with
/// stickers in doubt, how many were refused, and how many were read wrongly with no doubt.
fn tally(seeds: std::ops::Range<usize>) -> [usize; 4] {
    let mut tally = [0; 4];
    for seed in seeds {
        let mut random = Random(seed as u64);
        let (size, style) = (2 + seed % 6, STYLES[seed / 6 % 3]);
        let camera = [Camera::Phone, Camera::Webcam][(seed + seed / 18) % 2];
        let mut scene = Scene::new(size, style, camera, &mut random);
        scene.palette = seed / 2 % 4;
        let wanted = scrambled(size, [0, 5, 80, 80, 80, 80][random.below(6)], &mut random);
        let given = shuffled(faces(&wanted), &mut random);
        let photos: Vec<_> =
            given.iter().map(|it| photo(&scene.picture(Some(it), &mut random))).collect();
        tally[match Scanner::new().photos(&photos) {
            Ok(scan) if offers(&scan, &wanted) => 0,
            Ok(scan) if !scan.doubts.is_empty() => 1,
            Err(_) => 2,
            Ok(_) => 3,
        }] += 1;
    }
    tally
}

#[test]
fn rendered_cubes_of_every_size_and_style_are_read() {
    let [right, _, _, wrong] = tally(0..18);
    assert!(right >= 16 && wrong == 0, "{right} right, {wrong} wrong");
}

#[test]
#[ignore = "it renders two thousand pictures"]
fn many_rendered_cubes_are_read() {
    let [right, doubted, refused, wrong] = tally(1000..1360);
    println!("{right} right, {doubted} wrong with doubts, {refused} refused, {wrong} wrong");
    assert!(right >= 306 && wrong <= 4);
}

#[test]
fn outlines_lie_on_the_stickers() {
    let mut random = Random(1);
    for size in 2..=7 {
        let scene = Scene::new(size, Style::BlackBody, Camera::Webcam, &mut random);
        let picture =
            scene.picture(Some(&faces(&scrambled(size, 80, &mut random))[0]), &mut random);
        let found = photo(&picture).find_face(None).unwrap();
        assert_eq!(found.size, size);
        for ([first, _, third, _], center) in found.outlines.into_iter().zip(picture.centers) {
            let [x, y] = [0, 1].map(|k| (first[k] + third[k]) / 2.0 - center[k]);
            assert!(x.hypot(y) < 0.12 * (first[0] - third[0]).hypot(first[1] - third[1]));
        }
    }
}

#[test]
fn a_picture_without_a_cube_is_named() {
    let mut random = Random(2);
    let given = faces(&scrambled(3, 40, &mut random));
    let scene = Scene::new(3, Style::BlackBody, Camera::Phone, &mut random);
    let mut photos: Vec<_> =
        given.iter().map(|it| photo(&scene.picture(Some(it), &mut random))).collect();
    for _ in 0..5 {
        let room = Scene::new(3, Style::BlackBody, Camera::Phone, &mut random);
        photos[2] = photo(&room.picture(None, &mut random)).named("room.jpg");
        let error = Scanner::new().photos(&photos).unwrap_err();
        assert_eq!(error.code(), ErrorCode::NoCube);
        assert!(error.to_string().contains("room.jpg"), "{error}");
    }
}

#[test]
fn pixels_of_any_shape_are_refused_or_searched() {
    for (width, height) in [(1, 1), (16, 16), (2, 900), (2_000_000, 1)] {
        let pixels = vec![90; 3 * width * height];
        assert!(Photo::from_pixels(width, height, &pixels).unwrap().find_face(None).is_none());
    }
    let code = |width, height| Photo::from_pixels(width, height, &[0; 10]).unwrap_err().code();
    assert_eq!([code(0, 5), code(2, 2)], [ErrorCode::Syntax; 2]);
    assert_eq!(code(usize::MAX, 2), ErrorCode::TooLarge);
}

#[cfg(feature = "image")]
mod files {
    use image::ImageEncoder;
    use image::codecs::jpeg::JpegEncoder;

    use super::*;

    /// Encodes a picture as a phone on its side does: turned left, with EXIF orientation 6.
    fn sideways_jpeg(picture: &Picture) -> Vec<u8> {
        let (width, height) = (picture.width, picture.height);
        let columns = (0..width).rev().flat_map(|x| (0..height).map(move |y| y * width + x));
        let pixels: Vec<u8> = columns.flat_map(|at| &picture.rgb[3 * at..][..3]).copied().collect();
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut file, 70);
        let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        encoder.set_exif_metadata(exif.into()).unwrap();
        encoder
            .write_image(&pixels, height as u32, width as u32, image::ColorType::Rgb8.into())
            .unwrap();
        file
    }

    #[test]
    fn exif_turns_a_photograph_upright() {
        let mut random = Random(3);
        let scene = Scene::new(3, Style::BlackBody, Camera::Phone, &mut random);
        let picture = scene.picture(Some(b"URFDLBRLU"), &mut random);
        let decoded = Photo::decode(&sideways_jpeg(&picture)).unwrap();
        let [plain, decoded] = [photo(&picture), decoded].map(|it| it.find_face(None).unwrap());
        for (plain, decoded) in
            plain.readings.as_flattened().iter().zip(decoded.readings.as_flattened())
        {
            assert!(plain.abs_diff(*decoded) < 12);
        }
    }

    #[test]
    fn huge_and_foreign_files_are_refused() {
        let small = Picture { width: 8, height: 8, rgb: vec![0; 192], centers: Vec::new() };
        let mut file = sideways_jpeg(&small);
        let frame = file.windows(2).position(|it| it == [0xFF, 0xC0]).unwrap();
        file[frame + 5..frame + 9].fill(0x3F);
        assert_eq!(Photo::decode(&file).unwrap_err().code(), ErrorCode::TooLarge);
        for file in [&file[..40], b"GIF89a", b""] {
            assert_eq!(Photo::decode(file).unwrap_err().code(), ErrorCode::Syntax);
        }
    }
}
