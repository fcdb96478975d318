//! The scanner. Its results cross as the command's JSON would have them.

use std::path::PathBuf;

use pyo3::prelude::*;
use pythonize::pythonize;
use twistle::ByteSize;
use twistle::scan;

use crate::error::OrRaise;
use crate::options::set;

#[pyclass(frozen, module = "twistle._native")]
pub struct Photo(scan::Photo);

#[pymethods]
impl Photo {
    #[new]
    fn new(py: Python, width: usize, height: usize, pixels: &[u8]) -> PyResult<Self> {
        py.detach(|| scan::Photo::from_pixels(width, height, pixels)).map(Self).or_raise()
    }

    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| scan::Photo::open(path)).map(Self).or_raise()
    }

    #[staticmethod]
    fn decode(py: Python, file: &[u8]) -> PyResult<Self> {
        py.detach(|| scan::Photo::decode(file)).map(Self).or_raise()
    }

    fn find_face<'py>(&self, py: Python<'py>, size: Option<usize>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &py.detach(|| self.0.find_face(size)))?)
    }
}

#[pyclass(frozen, module = "twistle._native")]
pub struct Scanner(scan::Scanner);

#[pymethods]
impl Scanner {
    #[new]
    fn new(
        face_order: Option<&str>,
        refit: bool,
        threads: Option<usize>,
        memory: Option<u64>,
    ) -> PyResult<Self> {
        let mut scanner = scan::Scanner::new().refit(refit);
        scanner = set(scanner, threads, scan::Scanner::threads);
        scanner = set(scanner, memory.map(ByteSize), scan::Scanner::memory);
        match face_order {
            Some(faces) => scanner.face_order(faces).map(Self).or_raise(),
            None => Ok(Self(scanner)),
        }
    }

    fn files<'py>(&self, py: Python<'py>, paths: Vec<PathBuf>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &py.detach(|| self.0.files(&paths)).or_raise()?)?)
    }

    fn photos<'py>(&self, py: Python<'py>, photos: Vec<Py<Photo>>) -> PyResult<Bound<'py, PyAny>> {
        let photos: Vec<_> = photos.iter().map(|photo| photo.get().0.clone()).collect();
        Ok(pythonize(py, &py.detach(|| self.0.photos(&photos)).or_raise()?)?)
    }

    fn readings<'py>(&self, py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
        let scan = py.detach(|| self.0.readings(&scan::parse_readings(json)?));
        Ok(pythonize(py, &scan.or_raise()?)?)
    }
}

#[pyfunction]
pub fn fit_faces<'py>(py: Python<'py>, stickers: &str) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize(py, &py.detach(|| scan::fit_faces(stickers)).or_raise()?)?)
}
