//! A progress bar, which only a terminal shows.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Takes how much is done, and of how much. The bar goes when this is dropped.
pub fn bar(task: &'static str) -> impl Fn(usize, usize) + Sync {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}")
        .expect("the template is valid");
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_message(task)
        .with_finish(ProgressFinish::AndClear);
    move |done, total| {
        bar.update(|state| {
            state.set_len(total as u64);
            state.set_pos(done as u64);
        });
    }
}
