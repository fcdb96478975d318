use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use twistle::{ByteSize, ErrorCode, Event, Limits, Solver, TableCache, TableStage};

use crate::{cube, small_solver, solve};

const FOURTEEN_MOVES: &str = "R U2 F' D B2 L' U F2 R' D2 B L2 U' F";

struct Run {
    solver: Solver,
    events: Arc<Mutex<Vec<Event>>>,
}

impl Run {
    fn new(folder: &Path) -> Self {
        Self::within(ByteSize::mib(42), folder)
    }

    /// Its table is large enough to be mapped, where the system keeps files on huge pages.
    fn mapping(folder: &Path) -> Self {
        Self::within(ByteSize::mib(54), folder)
    }

    fn within(memory: ByteSize, folder: &Path) -> Self {
        let events = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&events);
        let builder = small_solver(&cube(3)).memory(memory).cache(TableCache::new(folder));
        Self {
            solver: builder.on_event(move |e| log.lock().unwrap().push(e)).build().unwrap(),
            events,
        }
    }

    fn preloaded(folder: &Path) -> Self {
        let run = Self::new(folder);
        assert!(run.solver.preload(&Limits::default()));
        assert_eq!(solve(&run.solver, &cube(3), FOURTEEN_MOVES).length(), 14);
        run
    }

    fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.lock().unwrap().iter().filter(|event| wanted(event)).count()
    }

    fn warnings(&self) -> usize {
        self.count(|event| matches!(event, Event::Warning(_)))
    }

    fn has_built(&self) -> bool {
        let is_large = |size: &ByteSize| *size > ByteSize::mib(4);
        self.count(|e| matches!(e, Event::Table { stage: TableStage::Building, size, .. } if is_large(size))) > 0
    }
}

#[test]
fn a_table_is_built_only_when_the_work_earns_it() {
    let folder = tempfile::tempdir().unwrap();
    let cache = TableCache::new(folder.path().join("not/made/yet"));
    let run = Run::new(cache.folder());
    solve(&run.solver, &cube(3), "R U F D L B R U F");
    assert!(!run.has_built() && !cache.folder().exists());

    let earns_it =
        |_| solve(&run.solver, &cube(3), FOURTEEN_MOVES).length() == 14 && run.has_built();
    assert!((0..200).any(earns_it));
    let [table] = &cache.tables().unwrap()[..] else { panic!("expected one table") };
    assert_eq!((table.size(), table.check()), (ByteSize::mib(16), Ok(())));
    assert!(!Run::preloaded(cache.folder()).has_built());
}

#[test]
fn a_damaged_table_is_noticed_and_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Run::new(folder.path()).solver.build_tables(&Limits::default()), Ok(true));
    let table = TableCache::new(folder.path()).tables().unwrap().remove(0);
    let whole = fs::read(table.path()).unwrap();
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat();
    // The version, the name, the shape, a word of the table, and a checksum.
    let flips = [8, 24, 64, whole.len() / 2, whole.len() - 1].map(flipped);
    for damaged in [vec![], whole[..whole.len() / 2].into()].into_iter().chain(flips) {
        fs::write(table.path(), damaged).unwrap();
        assert_eq!(table.check().unwrap_err().code(), ErrorCode::Io);
        assert_eq!(Run::preloaded(folder.path()).warnings(), 1);
        assert!(fs::read(table.path()).unwrap() == whole);
    }
}

#[test]
fn damage_to_a_mapped_table_changes_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Run::mapping(folder.path()).solver.build_tables(&Limits::default()), Ok(true));
    let table = TableCache::new(folder.path()).tables().unwrap().pop().unwrap();
    let whole = fs::read(table.path()).unwrap();
    let solves = |run: &Run| assert_eq!(solve(&run.solver, &cube(3), FOURTEEN_MOVES).length(), 14);
    let size = table.size().as_u64() as usize;
    // Zeros would rule out the solution, and ones would let the search run for ever.
    for (places, byte) in [(9000..size, 0), (9000..size, 0xff), (size / 2..size / 2 + 64, 0)] {
        let mut damaged = whole.clone();
        damaged[places].fill(byte);
        fs::write(table.path(), damaged).unwrap();
        let run = Run::mapping(folder.path());
        let notices = |_| {
            solves(&run);
            run.warnings() > 0
        };
        assert!((0..200).any(notices));
        assert!(run.warnings() == 1 && (run.has_built() || !table.path().exists()));
    }

    fs::write(table.path(), &whole).unwrap();
    let run = Run::mapping(folder.path());
    (0..3).for_each(|_| solves(&run));
    assert_eq!(run.warnings(), 0);
    fs::write(table.path(), vec![0; whole.len()]).unwrap();
    (0..3).for_each(|_| solves(&run));
}

#[test]
fn an_unwritable_cache_costs_one_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = Run::preloaded(&file.path().join("cache"));
    assert_eq!(run.warnings(), 1);
    assert_eq!(run.solver.build_tables(&Limits::default()).unwrap_err().code(), ErrorCode::Io);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_costs_one_warning_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("optimal-htm-v3-16384KiB.partial"))
        .unwrap();
    assert_eq!(Run::preloaded(folder.path()).warnings(), 1);
    assert_eq!(TableCache::new(folder.path()).tables().unwrap(), []);
}

#[test]
fn two_solvers_that_share_a_cache_build_once() {
    let folder = tempfile::tempdir().unwrap();
    let runs = std::thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| Run::preloaded(folder.path())))
            .map(|run| run.join().unwrap())
    });
    // On a very slow machine one may tire of waiting, and says so.
    assert_eq!(runs.iter().filter(|run| run.has_built() && run.warnings() == 0).count(), 1);
}

#[test]
fn other_versions_are_stale_and_other_files_are_not_listed() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["optimal-htm-v1-16384KiB.table", "notes.table", "optimal-htm-v1-8KiB.txt"] {
        fs::write(folder.path().join(name), "?").unwrap();
    }
    let [table] = &TableCache::new(folder.path()).tables().unwrap()[..] else {
        panic!("expected one")
    };
    assert!(!table.is_current());
    table.remove().unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_table_under_the_name_of_another_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let quarter_turns =
        small_solver(&cube(3)).metric(twistle::Metric::Qtm).memory(ByteSize::mib(42));
    let quarter_turns = quarter_turns.cache(TableCache::new(folder.path())).build().unwrap();
    assert_eq!(quarter_turns.build_tables(&Limits::default()), Ok(true));
    let name = |metric| folder.path().join(format!("optimal-{metric}-v3-16384KiB.table"));
    fs::rename(name("qtm"), name("htm")).unwrap();
    let table = TableCache::new(folder.path()).tables().unwrap().remove(0);
    assert!(table.check().unwrap_err().to_string().contains("another table"));
    let run = Run::preloaded(folder.path());
    assert!(run.warnings() == 1 && run.has_built());
}

#[test]
fn a_table_with_the_first_header_is_stale_and_rebuilt_without_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("optimal-htm-v3-16384KiB.table"), b"twistle\0 and more").unwrap();
    let is_current = || TableCache::new(folder.path()).tables().unwrap()[0].is_current();
    assert!(!is_current());
    assert!(Run::preloaded(folder.path()).warnings() == 0 && is_current());
}

#[test]
fn a_lock_is_kept_for_the_process_that_opened_it_before() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("optimal-htm-v3-16384KiB.lock");
    let early = fs::File::create(&path).unwrap();
    Run::preloaded(folder.path());
    early.try_lock().unwrap();
    assert!(fs::File::open(&path).unwrap().try_lock().is_err());
}
