//! `banrye generate`.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::args::GenerateArgs;
use super::{console, problem};
use crate::engine::inputs::{SampleSize, Sampling};

use crate::i18n::say;
use crate::task::Options;

pub(super) fn run(args: &GenerateArgs) -> Result<()> {
    let options = Options {
        format: args.format.spec.clone(),
        testlib: args.testlib.path.clone(),
        ..Options::default()
    };
    let task = problem::open(args.problem.as_deref(), &options)?;
    problem::check_size(&task, args.size.or(args.max_size).unwrap_or(usize::MAX))?;
    let size = args
        .size
        .map(SampleSize::Near)
        .or(args.max_size.map(SampleSize::AtMost))
        .unwrap_or(SampleSize::Any);
    let seed = args.seed.unwrap_or_else(Sampling::random_seed);
    let case = |index| task.inputs.sample(seed, index, size);

    let Some(folder) = &args.out else { return console::print_exact(&case(0)?.text) };
    fs::create_dir_all(folder).with_context(|| say!("cannot create {path}", path = folder))?;
    let total = args.count.unwrap_or(1);
    for index in 0..total {
        let (path, text) = (folder.join(format!("{seed}-{index:06}.in")), case(index)?.text);
        let is_free = !path.exists() || fs::read(&path).is_ok_and(|old| old == text.as_bytes());
        ensure!(
            is_free,
            say!("{path} exists with other content; choose another folder or seed", path)
        );
        fs::write(&path, text).with_context(|| say!("cannot write {path}", path))?;
    }
    console::note(say!("wrote {total:,} {total|case|cases} to {folder}", total, folder));
    Ok(())
}
