//! Stands for `mapping` on systems where no file is mapped.

use std::fs::File;
use std::io;
use std::path::Path;

use super::Failure;
use super::checksums::Checksums;
use crate::runtime::Job;

pub(super) enum Source {}

impl Source {
    pub fn is_in_memory(_: &Path) -> bool {
        false
    }

    pub fn fetch(_: &File, _: u64) -> io::Result<()> {
        Ok(())
    }

    pub fn map<T>(_: &Path, _: u64, _: u64, _: Checksums) -> Option<(T, Self)> {
        None
    }

    pub fn verify(&self, _: &[u64], _: &[u64]) {
        match *self {}
    }

    pub fn verify_all(&mut self, _: &[u64], _: &Job) -> Result<(), Failure> {
        match *self {}
    }

    pub fn is_verified(&self) -> bool {
        match *self {}
    }

    pub fn is_damaged(&self) -> bool {
        match *self {}
    }

    pub fn is_unchanged(&self) -> bool {
        match *self {}
    }
}
