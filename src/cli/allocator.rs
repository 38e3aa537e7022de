//! Makes the system's allocator give back what one file's work has freed.
//!
//! Once a large block has been freed, glibc keeps blocks of up to 32 MiB for each thread. Over
//! many files that can double the memory in use, and so break `--max-memory`. A fixed threshold
//! stops it. Without `unsafe`, only the environment sets one, and only at the start of a program.

/// Starts this program again, in the same process, with the threshold fixed. It must be called
/// before anything is read or written.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::env;
        use std::os::unix::process::CommandExt;

        const THRESHOLD: &str = "MALLOC_MMAP_THRESHOLD_";
        if let (None, Ok(program)) = (env::var_os(THRESHOLD), env::current_exe()) {
            // It returns only if it fails, and then the work goes on as it is.
            let _ = std::process::Command::new(program)
                .args(env::args_os().skip(1))
                .env(THRESHOLD, "262144")
                .exec();
        }
    }
}
