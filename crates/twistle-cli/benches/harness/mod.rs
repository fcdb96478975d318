//! What the benchmarks share: positions, and programs that answer a line at a time.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::error::Error;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use sysinfo::{CpuRefreshKind, RefreshKind, System};
use twistle::ByteSize;
use wait4::Wait4;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Returns the first `count` scrambles of `file`, or else those of seeded random states.
pub fn positions(file: Option<&Path>, count: usize) -> Result<Vec<String>> {
    let Some(file) = file else {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twistle"));
        let output = command
            .args(["scramble", "--seed", "1", "--memory", "100MB", "-n", &count.to_string()])
            .output()?;
        return Ok(String::from_utf8(output.stdout)?.lines().map(String::from).collect());
    };
    let text = fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(text.lines().filter(|line| !line.trim().is_empty()).take(count).map(String::from).collect())
}

/// Returns the `twistle` command that was built with this benchmark.
pub fn twistle(cache: &Path) -> Command {
    twistle_at(Path::new(env!("CARGO_BIN_EXE_twistle")), cache)
}

/// Returns the `twistle` command of some release.
pub fn twistle_at(binary: &Path, cache: &Path) -> Command {
    let mut command = Command::new(binary);
    command.env("TWISTLE_CACHE", cache);
    command
}

/// Returns the processor's name.
pub fn processor() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    system.cpus().first().map_or("unknown", |cpu| cpu.brand()).into()
}

/// A running program.
pub struct Program {
    child: Child,
    output: BufReader<ChildStdout>,
    start: Instant,
}

/// What a program used, from its start to its end.
#[derive(Clone, Copy)]
pub struct Usage {
    pub seconds: f64,
    pub peak: ByteSize,
}

impl Program {
    pub fn start(command: &mut Command) -> Result<Self> {
        let start = Instant::now();
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = child.map_err(|error| format!("{:?}: {error}", command.get_program()))?;
        let output = BufReader::new(child.stdout.take().ok_or("no pipe")?);
        Ok(Self { child, output, start })
    }

    /// Sends one line and waits for one.
    pub fn ask(&mut self, line: &str) -> Result<String> {
        self.child.stdin.as_mut().ok_or("no pipe")?.write_all(format!("{line}\n").as_bytes())?;
        self.listen()
    }

    pub fn listen(&mut self) -> Result<String> {
        let mut answer = String::new();
        match self.output.read_line(&mut answer)? {
            0 => Err("the program ended without an answer".into()),
            _ => Ok(answer),
        }
    }

    /// Asks `twistle --json` for a solution.
    pub fn solve(&mut self, line: &str) -> Result<Value> {
        let answer: Value = serde_json::from_str(&self.ask(line)?)?;
        match answer.get("error") {
            None => Ok(answer),
            Some(error) => Err(format!("{line}: {error}").into()),
        }
    }

    /// Ends a program that does not end with its input.
    pub fn kill(mut self) -> Result<()> {
        self.child.kill()?;
        self.child.wait()?;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Usage> {
        drop(self.child.stdin.take());
        std::io::copy(&mut self.output, &mut std::io::sink())?;
        let ending = self.child.wait4()?;
        if !ending.status.success() {
            return Err(format!("the program failed: {}", ending.status).into());
        }
        Ok(Usage {
            seconds: self.start.elapsed().as_secs_f64(),
            peak: ByteSize(ending.rusage.maxrss),
        })
    }
}
