//! The memory that this process may use: the least that the machine, its Linux control groups and
//! `ulimit -v` allow.

use std::fs;
use std::path::Path;

/// The memory of this machine or container, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    /// What the process may have at most.
    pub limit: u64,
    /// What is not in use now, with the page cache counted as free.
    pub free: u64,
}

impl Memory {
    pub fn measure() -> Self {
        const ASSUMED: u64 = 2 << 30;
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let known = |bytes| Some(bytes).filter(|&bytes| bytes > 0);
        let limit = known(system.total_memory()).unwrap_or(ASSUMED);
        let machine = Self { limit, free: known(system.available_memory()).unwrap_or(limit) };
        let groups = control_groups(&read("/proc/self/cgroup"), Path::new("/sys/fs/cgroup"));
        limit_malloc_arenas();
        [groups, own_address_space()].into_iter().flatten().fold(machine, Self::min)
    }

    /// Returns a quarter of the limit, at most 4 GiB, and at most half of what is free.
    pub fn default_cap(self) -> u64 {
        (self.limit / 4).min(self.free / 2).min(4 << 30)
    }

    fn min(self, other: Self) -> Self {
        Self { limit: self.limit.min(other.limit), free: self.free.min(other.free) }
    }
}

/// The files of one version of Linux's control groups.
struct Files {
    /// Above `memory.high` a process is not killed, but is slowed until it is of no use.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` for page cache, which the kernel reclaims.
    cache: [&'static str; 2],
}

const VERSION_1: Files = Files {
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file ", "total_inactive_file "],
};

const VERSION_2: Files = Files {
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file ", "inactive_file "],
};

/// Returns the tightest bounds of the process's control groups and their ancestors. Batch
/// schedulers set them on an ancestor, where libraries that read only the root miss them.
fn control_groups(memberships: &str, mount: &Path) -> Option<Memory> {
    let tightest = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, files) = match controllers {
            "" => (mount.to_owned(), &VERSION_2),
            _ if controllers.contains("memory") => (mount.join("memory"), &VERSION_1),
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| control_group(&root.join(group), files)).reduce(Memory::min)
    };
    memberships.lines().filter_map(tightest).reduce(Memory::min)
}

fn control_group(folder: &Path, files: &Files) -> Option<Memory> {
    let read = |file: &str| read(folder.join(file));
    let limit = files.limits.iter().filter_map(|file| number_after("", &read(file))).min()?;
    let stat = read("memory.stat");
    let cache = files.cache.iter().filter_map(|key| number_after(key, &stat)).sum();
    let used = number_after("", &read(files.usage)).unwrap_or(0).saturating_sub(cache);
    Some(Memory { limit, free: limit.saturating_sub(used) })
}

/// Returns what `ulimit -v` leaves. It counts addresses that are only reserved, too: those that are
/// mapped already, and a share for the stacks and malloc arenas of threads to come.
fn address_space(limits: &str, status: &str) -> Option<Memory> {
    let mapped = number_after("VmSize:", status).unwrap_or(0) << 10;
    let unmapped = number_after("Max address space", limits)?.saturating_sub(mapped);
    let left = unmapped - unmapped / 8;
    Some(Memory { limit: left, free: left })
}

fn own_address_space() -> Option<Memory> {
    address_space(&read("/proc/self/limits"), &read("/proc/self/status"))
}

/// Keeps glibc's malloc arenas within a sixteenth of what `ulimit -v` leaves. It would reserve
/// 64 MiB of addresses for each thread until none were left for a table.
///
/// It is public for the command, which starts a thread before it calls anything else here.
pub fn limit_malloc_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(space) = own_address_space() {
        let arenas = i32::try_from(1 + (space.limit >> 30)).unwrap_or(i32::MAX);
        // SAFETY: `mallopt` takes no pointers, and sets this parameter under malloc's own lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}

/// Returns a file's text, or nothing on a system that lacks the file.
fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// Returns the number on the first line that starts with `key`.
fn number_after(key: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds(memberships: &str, files: &[(&str, &str)]) -> Option<[u64; 2]> {
        let mount = tempfile::tempdir().unwrap();
        for (file, text) in files {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        control_groups(memberships, mount.path()).map(|memory| [memory.limit, memory.free])
    }

    #[test]
    fn the_tightest_ancestor_limits_a_control_group() {
        let files = [
            ("memory.max", "9000\n"),
            ("job/memory.max", "5000\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "700\n"),
        ];
        assert_eq!(bounds("0::/job/step\n", &files), Some([5000; 2]));
        assert_eq!(bounds("0::/\n", &files), Some([9000; 2]));
        assert_eq!(bounds("3:cpu:/job\n2:memory:/old\n", &files), Some([700; 2]));
        assert_eq!(bounds("", &files), None);
    }

    #[test]
    fn memory_high_is_a_limit() {
        let files = [("job/memory.max", "max\n"), ("job/memory.high", "3000\n")];
        assert_eq!(bounds("0::/job\n", &files), Some([3000; 2]));
    }

    #[test]
    fn what_a_container_uses_is_not_free_but_its_page_cache_is() {
        let files = [
            ("memory.max", "9000\n"),
            ("memory.current", "8500\n"),
            ("memory.stat", "anon 8000\ninactive_file 300\nactive_file 200\n"),
            ("job/memory.max", "5000\n"),
            ("job/memory.current", "100\n"),
            ("memory/memory.limit_in_bytes", "700\n"),
            ("memory/memory.usage_in_bytes", "650\n"),
            ("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 50\n"),
        ];
        assert_eq!(bounds("0::/job\n", &files), Some([5000, 1000]));
        assert_eq!(bounds("2:memory:/\n", &files), Some([700, 100]));
    }

    #[test]
    fn the_address_space_that_is_mapped_or_kept_for_threads_is_not_there() {
        let limits = "Max address space  1073741824  unlimited  bytes";
        let left = address_space(limits, "VmSize:\t 229376 kB").map(|memory| memory.limit);
        assert_eq!(left, Some(700 << 20));
        assert_eq!(address_space("Max address space  unlimited  unlimited  bytes", ""), None);
    }

    #[test]
    fn the_default_cap_is_a_quarter_and_at_most_four_gibibytes() {
        let cap =
            |limit: u64, free: u64| Memory { limit: limit << 30, free: free << 30 }.default_cap();
        assert_eq!([cap(8, 7), cap(64, 60), cap(16, 2)], [2 << 30, 4 << 30, 1 << 30]);
    }
}
