//! Which folders of a corpus belong to a problem.

use std::fs;
use std::path::{self, Path, PathBuf};

use crate::engine::case::fingerprint;

/// The file that says whose answers a folder of separate files holds.
pub(super) const REFERENCE: &str = ".reference";

/// What identifies a problem in a corpus.
#[derive(Clone, Debug)]
pub(crate) enum CorpusKey {
    /// The name of its folder.
    Name(String),
    /// Files that the user names one by one. Their folder is the `name` and a hash of all that
    /// defines the problem. It records the hash of the reference too, so that it is still found
    /// after an edit of the generator or the format.
    Files { name: String, whole: String, reference: String },
    /// The canonical path of a problem directory. Its folder is its name and a hash of the relative
    /// path to it from the corpus, which stays the same when the two are moved or cloned together.
    Directory(PathBuf),
}

pub(super) struct Folders {
    /// Where new cases go.
    pub own: PathBuf,
    /// Its folders under earlier names.
    pub earlier: Vec<PathBuf>,
    /// The other folders of its name: of this problem before it was moved or edited, or of another.
    pub same_name: Vec<PathBuf>,
    /// What the file [`REFERENCE`] holds in a folder of the same reference.
    pub reference: Option<String>,
}

impl Folders {
    pub(super) fn certain(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.own].into_iter().chain(&self.earlier)
    }
}

impl CorpusKey {
    /// The `texts` define the problem, the `reference` among them.
    pub(crate) fn by_content(name: &str, texts: &[String], reference: &str) -> Self {
        // A clone may have other line ends.
        let [whole, reference] =
            [&texts.join("\0"), reference].map(|text| short_hash(&text.replace('\r', "")));
        Self::Files { name: name.to_owned(), whole, reference }
    }

    pub(super) fn folders(&self, root: &Path) -> Folders {
        let (earlier, same_name) = (Vec::new(), Vec::new());
        let (name, hash, earlier_hashes, reference) = match self {
            Self::Name(name) => {
                return Folders { own: root.join(name), earlier, same_name, reference: None };
            }
            Self::Files { name, whole, reference } => {
                (name.into(), whole.clone(), vec![], Some(format!("{reference}\n")))
            }
            Self::Directory(place) => {
                let hash = short_hash(&relative_path(&resolved(root), place));
                // Release 0.1.0 hashed the whole path.
                let earlier = vec![hash.clone(), short_hash(&place.to_string_lossy())];
                (
                    place.file_name().unwrap_or("root".as_ref()).to_string_lossy(),
                    hash,
                    earlier,
                    None,
                )
            }
        };
        let own = root.join(format!("{name}-{hash}"));
        let mut folders = Folders { own, earlier, same_name, reference };
        let mut all: Vec<_> = fs::read_dir(root).into_iter().flatten().flatten().collect();
        all.sort_by_key(fs::DirEntry::file_name);
        for folder in all {
            match folder.file_name().to_string_lossy().rsplit_once('-') {
                Some((start, end)) if start == name && end == hash => {}
                Some((_, end)) if earlier_hashes.iter().any(|it| it == end) => {
                    folders.earlier.push(folder.path())
                }
                Some((start, _)) if start == name => folders.same_name.push(folder.path()),
                _ => {}
            }
        }
        folders
    }
}

fn short_hash(text: &str) -> String {
    format!("{:08x}", fingerprint(text) as u32)
}

/// The canonical form of a path whose end may not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve =
        |start: &Path| Some(dunce::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolve).unwrap_or(path)
}

/// Such as `../problems/p`, on every system.
fn relative_path(from: &Path, to: &Path) -> String {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".into());
    up.chain(to.iter().skip(shared).map(|part| part.to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}
