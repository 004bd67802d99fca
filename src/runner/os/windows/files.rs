//! Paths, permissions and the identity of a file.

use std::fs::{self, File, Metadata};
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io, thread};

use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_BACKUP_SEMANTICS, FILE_WRITE_ATTRIBUTES};

use super::private_folder;

pub(in crate::runner) const NULL_DEVICE: &str = "NUL";

pub(in crate::runner) fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["exe", "com", "bat", "cmd"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// Makes a folder for tools to work in. MinGW's linker opens only ASCII paths, and its compiler and
/// Java only letters of the code page. So a folder under a Korean user name has a stand-in in
/// `C:\ProgramData`, where any user may make one. A short name would keep the Hangul.
pub(in crate::runner) fn own_folder(path: &Path) -> Option<PathBuf> {
    let stand_in = || {
        let hash = blake3::hash(path.as_os_str().as_encoded_bytes()).to_hex();
        let folder = Path::new(&env::var_os("ProgramData")?).join(format!("banrye-{hash:.16}"));
        private_folder::make_folder(&folder).ok()?;
        writable(&folder)
    };
    (!path.as_os_str().is_ascii()).then(stand_in).flatten().or_else(|| writable(path))
}

fn writable(folder: &Path) -> Option<PathBuf> {
    fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).ok()?;
    Some(folder.to_owned())
}

/// A lasting folder among the temporary ones, which each user has for themselves.
pub(in crate::runner) fn own_temporary_folder(name: &str) -> Option<PathBuf> {
    writable(&env::temp_dir().join(name))
}

/// A junction, since a symbolic link takes a privilege.
pub(in crate::runner) fn link_folder(target: &Path, link: &Path) -> io::Result<()> {
    junction::create(target, link)
}

pub(in crate::runner) fn touch_folder(folder: &Path) -> io::Result<()> {
    let mut options = File::options();
    options.access_mode(FILE_WRITE_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    options.open(folder)?.set_modified(SystemTime::now())
}

/// Renames or removes something. That fails while it is open, as a new file often is in a virus
/// scanner, so it is tried for two seconds.
pub(in crate::runner) fn once_closed(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let is_open = |error: &io::Error| {
        let code = error.raw_os_error().unwrap_or(0) as u32;
        [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION].contains(&code)
    };
    for pause in (0..11).map(|doublings| Duration::from_millis(1 << doublings)) {
        match change() {
            Err(error) if is_open(&error) => thread::sleep(pause),
            result => return result,
        }
    }
    change()
}

/// When a file last changed, and a number that a file in its place would hardly have.
pub(in crate::runner) fn version(file: &Metadata) -> (i128, u64) {
    (file.last_write_time().into(), file.creation_time())
}

/// A path as a tool wrote it.
pub(in crate::runner) fn path_of(bytes: &[u8]) -> PathBuf {
    text_of(bytes.to_vec()).into()
}

/// What a program printed, as it would be on a judge: here text mode puts CR before each LF, and
/// what is not UTF-8 is in the system's code page, such as CP949.
pub(in crate::runner) fn text_of(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes).unwrap_or_else(|invalid| {
        let (bytes, mut units) = (invalid.as_bytes(), vec![0; invalid.as_bytes().len()]);
        let capacity = bytes.len() as i32;
        // SAFETY: both buffers are live, and have the length that is given.
        let length = unsafe {
            MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), capacity, units.as_mut_ptr(), capacity)
        };
        String::from_utf16_lossy(&units[..length as usize])
    });
    if text.contains('\r') { text.replace("\r\n", "\n") } else { text }
}

/// MinGW may be anywhere, but keeps its headers in folders that are named after it.
pub(in crate::runner) fn is_system_header(path: &Path) -> bool {
    let path = path.to_string_lossy().to_lowercase().replace('\\', "/");
    ["mingw", "/msys", "/lib/gcc/", "/include/c++/"].iter().any(|part| path.contains(part))
}
