//! Tests of the built command, from outside.
#![allow(clippy::unwrap_used)]

mod alg;
mod batches;
mod cases;
mod commands;
mod convert;
mod files;
mod general;
mod group_limits;
#[cfg(target_os = "linux")]
mod memory;
mod options;
mod phases;
mod resume;
mod scan;
mod scramble;
mod show;
mod steps;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

/// An empty working folder with a cache of its own.
struct Desk(TempDir);

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twistle"));
        command
            .args(args)
            .current_dir(self.0.path())
            .env("TWISTLE_CACHE", self.0.path().join("cache"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pipe(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            // A command that refuses its options never reads.
            scope.spawn(move || _ = stdin.write_all(input));
            Ran::from(child)
        })
    }

    /// Sends each question only once the one before has its answer, and checks how each begins.
    fn converse(&self, args: &[&str], exchanges: &[(&str, &str)]) {
        let mut child = self.command(args).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        for (question, start) in exchanges {
            input.write_all(question.as_bytes()).unwrap();
            let answer = output.next().unwrap().unwrap();
            assert!(answer.starts_with(start), "{question:?} got {answer:?}");
        }
        drop(input);
        assert!(output.next().is_none());
        child.wait().unwrap();
    }

    fn run(&self, args: &[&str]) -> Ran {
        self.pipe(args, "")
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }
}

impl From<Child> for Ran {
    fn from(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }
}

impl Ran {
    #[track_caller]
    fn is(&self, code: i32, out: &str) {
        assert_eq!((self.code, self.out.as_str()), (code, out), "{}", self.err);
    }

    #[track_caller]
    fn refuses(&self, code: i32, words: &str) {
        self.is(code, "");
        assert!(self.err.contains(words), "{}", self.err);
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
