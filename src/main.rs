cfg_select! {
    target_family = "wasm" => {
        fn main() {
            wozcraft::gui::run(None);
        }
    }
    _ => {
        /// A tick makes many small, short-lived allocations.
        #[global_allocator]
        static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

        fn main() -> std::process::ExitCode {
            wozcraft::cli::run()
        }
    }
}
