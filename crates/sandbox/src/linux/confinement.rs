//! What a worker does to itself before it reads a message. None of it can be undone.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetStatus, Scope};
use rustix::process::{Resource, Rlimit, Signal};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// These compute, allocate memory and run threads. None reaches outside the process.
const ALLOWED_CALLS: [i64; 24] = [
    libc::SYS_brk,
    libc::SYS_clock_gettime,
    libc::SYS_clock_nanosleep,
    libc::SYS_exit,
    libc::SYS_exit_group,
    libc::SYS_futex,
    libc::SYS_getcpu,
    libc::SYS_getpid,
    libc::SYS_getrandom,
    libc::SYS_gettid,
    libc::SYS_gettimeofday,
    libc::SYS_madvise,
    libc::SYS_mremap,
    libc::SYS_munmap,
    libc::SYS_nanosleep,
    libc::SYS_restart_syscall,
    libc::SYS_rseq,
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_sched_getaffinity,
    libc::SYS_sched_yield,
    libc::SYS_set_robust_list,
    libc::SYS_sigaltstack,
];

/// Returns why each mechanism that the kernel lacks could not be applied.
pub fn confine() -> Vec<String> {
    // The worker must not outlive its parent, and a supervisor's SIGTERM is for the parent, which lets calls finish.
    _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
    _ = signal_hook::flag::register(libc::SIGTERM, Arc::new(AtomicBool::new(false)));
    _ = rustix::process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    let outcomes = [("Landlock", apply_landlock()), ("seccomp", apply_seccomp())];
    outcomes
        .into_iter()
        .filter_map(|(name, outcome)| Some(format!("{name}: {}", outcome.err()?)))
        .collect()
}

/// A ruleset with no rule denies every file, every TCP port, and signals to other processes.
fn apply_landlock() -> Result<(), Box<dyn Error>> {
    let abi = ABI::V6;
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .handle_access(AccessNet::from_all(abi))?
        .scope(Scope::from_all(abi))?;
    match ruleset.create()?.restrict_self()?.ruleset {
        RulesetStatus::NotEnforced => Err("the kernel does not have it enabled".into()),
        _ => Ok(()),
    }
}

fn apply_seccomp() -> Result<(), Box<dyn Error>> {
    // Each condition is an argument's index, a mask, and the value that the masked argument must have.
    let require = |conditions: &[(u8, i32, i32)]| {
        let conditions = conditions.iter().map(|&(index, mask, value)| {
            let operator = SeccompCmpOp::MaskedEq((mask as u32).into());
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value as u64)
        });
        SeccompRule::new(conditions.collect::<Result<_, _>>()?).map(|rule| vec![rule])
    };
    let not_executable = (2, libc::PROT_EXEC, 0);
    let mut rules = BTreeMap::from(ALLOWED_CALLS.map(|call| (call, Vec::new())));
    rules.extend([
        // Any other descriptor was inherited by accident.
        (libc::SYS_read, require(&[(0, !0, libc::STDIN_FILENO)])?),
        (libc::SYS_write, require(&[(0, !0, libc::STDOUT_FILENO)])?),
        (
            libc::SYS_mmap,
            require(&[not_executable, (3, libc::MAP_ANONYMOUS, libc::MAP_ANONYMOUS)])?,
        ),
        (libc::SYS_mprotect, require(&[not_executable])?),
        (libc::SYS_clone, require(&[(0, libc::CLONE_THREAD, libc::CLONE_THREAD)])?),
    ]);
    // On ENOSYS the C library falls back from `clone3`, whose flags a filter cannot read, to `clone`.
    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter = SeccompFilter::new(
        rules,
        refusal,
        SeccompAction::Allow,
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
