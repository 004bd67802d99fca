//! `banrye generate`.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::args::GenerateArgs;
use super::console;
use super::target::Target;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::engine::judge::{Draw, Judge};
use crate::report::text::count;
use crate::search::sizes::Mix;

pub(super) fn run(args: &GenerateArgs) -> Result<()> {
    let target = Target::open(&args.problem, &args.directory, false)?;
    let max_size = args.size.or(args.max_size);
    ensure!(
        max_size.is_none() || target.entry().is_some(),
        "a directory's generators choose their own sizes"
    );
    let max_size = max_size.unwrap_or(usize::MAX);
    target.check_size(max_size)?;
    let seed = args.seed.unwrap_or_else(Draw::random_seed);
    let case = |index| -> Result<Case> {
        match &target {
            Target::Directory(directory) => directory.generate_one(seed, index),
            Target::BuiltIn(_, judge) => {
                let (choices, sizes) = (&mut Seeded::new(seed, index), judge.sizes(max_size));
                let size = match args.size {
                    Some(_) => *sizes.end(),
                    None => Mix::SAMPLE.draw(choices, sizes, judge.small_size()),
                };
                Ok((judge.model.generate)(choices, size))
            }
        }
    };

    let Some(folder) = &args.out else { return console::print_exact(&case(0)?.text) };
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let total = args.count.unwrap_or(1);
    for index in 0..total {
        let (path, text) = (folder.join(format!("{seed}-{index:06}.in")), case(index)?.text);
        let is_free = !path.exists() || fs::read(&path).is_ok_and(|old| old == text.as_bytes());
        ensure!(
            is_free,
            "{} exists with other content; choose another folder or seed",
            path.display()
        );
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    console::note(&format!("wrote {} to {}", count(total, "case"), folder.display()));
    Ok(())
}
