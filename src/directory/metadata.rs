//! `metadata.yaml`: limits, and what kind of problem this is.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::engine::decode::decode;
use crate::engine::subject::Limits;

const DEFAULT_TIME_MS: u64 = 2000;
const DEFAULT_MEMORY_MB: u64 = 1024;
/// Some judges allow 2 MB, which a process here can use up before `main`.
const LEAST_MEMORY_MB: u64 = 32;
const OUTPUT_LIMIT: u64 = 80 << 20;

/// Every field is optional, and so is the file.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Metadata {
    pub title: Option<String>,
    time_limit_ms: u64,
    memory_limit_mb: u64,
    pub is_special_judge: Option<bool>,
    pub output_only: bool,
    /// Language tags by file name.
    pub codes: BTreeMap<String, String>,
}

impl Metadata {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("metadata.yaml");
        let parsed = match fs::read(&path) {
            Ok(bytes) => Self::parse(&decode(&bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(error.into()),
        };
        parsed.with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        Ok(serde_saphyr::from_str::<Option<Self>>(text)?.unwrap_or_default())
    }

    /// A limit of zero means that none is known.
    pub(super) fn limits(&self) -> Limits {
        let or = |limit, default| if limit == 0 { default } else { limit };
        let megabytes = or(self.memory_limit_mb, DEFAULT_MEMORY_MB).clamp(LEAST_MEMORY_MB, 1 << 20);
        Limits {
            time: Duration::from_millis(or(self.time_limit_ms, DEFAULT_TIME_MS).min(3_600_000)),
            memory: megabytes << 20,
            output: OUTPUT_LIMIT,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_fields_are_read_and_others_are_ignored() {
        let text = "title: 2048\nauthors:\n  a.in: me\ntimeLimitMs: 500\nmemoryLimitMb: 128\n\
                    codes:\n  correct_old.cpp: cpp14\n";
        let metadata = Metadata::parse(text).unwrap();
        assert_eq!(metadata.title.as_deref(), Some("2048"));
        assert_eq!(metadata.codes["correct_old.cpp"], "cpp14");
        assert_eq!(metadata.limits().time, Duration::from_millis(500));
        assert_eq!(metadata.limits().memory, 128 << 20);
    }

    #[test]
    fn an_empty_file_or_a_zero_limit_gives_the_defaults() {
        for text in ["", "# nothing\n", "timeLimitMs: 0\n"] {
            assert_eq!(Metadata::parse(text).unwrap().limits(), Metadata::default().limits());
        }
    }
}
