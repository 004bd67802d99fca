//! A folder that is this user's alone, in a place that all users share. It will hold executables.

use std::ffi::c_void;
use std::io;
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidW, ConvertStringSecurityDescriptorToSecurityDescriptorW,
    GetNamedSecurityInfoW, SDDL_REVISION_1, SE_FILE_OBJECT,
};
use windows_sys::Win32::Security::{
    GetTokenInformation, OWNER_SECURITY_INFORMATION, PSID, SECURITY_ATTRIBUTES, TOKEN_USER,
    TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::CreateDirectoryW;

use super::{checked, wide};

/// What `GetCurrentProcessToken` returns.
const OWN_TOKEN: isize = -4;

/// Makes it unless it is there, and fails if it is someone else's.
pub(super) fn make_folder(path: &Path) -> io::Result<()> {
    let user = user()?;
    // Owned by the user, inheriting nothing, and open to the user, the system and administrators.
    let rules = format!("O:{user}D:P(A;OICI;FA;;;{user})(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)");
    let mut descriptor = Allocation(null_mut());
    // SAFETY: both names end in a zero, and all that is pointed to outlives the calls.
    unsafe {
        checked(ConvertStringSecurityDescriptorToSecurityDescriptorW(
            wide(rules).as_ptr(),
            SDDL_REVISION_1,
            &mut descriptor.0,
            null_mut(),
        ))?;
        let attributes = SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: descriptor.0,
            bInheritHandle: 0,
        };
        CreateDirectoryW(wide(path).as_ptr(), &attributes);
    }
    (owner(path)? == user).then_some(()).ok_or(io::ErrorKind::PermissionDenied.into())
}

fn user() -> io::Result<String> {
    // A record of two words, and then an identifier of at most 68 bytes.
    let mut answer = [0u64; 16];
    let (place, mut capacity) = (answer.as_mut_ptr(), size_of_val(&answer) as u32);
    // SAFETY: the buffer is live, aligned and has `capacity` bytes, and is read only once it is
    // filled.
    unsafe {
        checked(GetTokenInformation(
            OWN_TOKEN as _,
            TokenUser,
            place.cast(),
            capacity,
            &mut capacity,
        ))?;
        sid_text((*place.cast::<TOKEN_USER>()).User.Sid)
    }
}

fn owner(path: &Path) -> io::Result<String> {
    let (mut owner, mut descriptor) = (null_mut(), Allocation(null_mut()));
    // SAFETY: the name ends in a zero, and `owner` points into the descriptor, which is still live.
    unsafe {
        match GetNamedSecurityInfoW(
            wide(path).as_ptr(),
            SE_FILE_OBJECT,
            OWNER_SECURITY_INFORMATION,
            &mut owner,
            null_mut(),
            null_mut(),
            null_mut(),
            &mut descriptor.0,
        ) {
            0 => sid_text(owner),
            code => Err(io::Error::from_raw_os_error(code as i32)),
        }
    }
}

/// Such as `S-1-5-21-…`. The identifier must be live.
unsafe fn sid_text(identifier: PSID) -> io::Result<String> {
    let mut text = null_mut();
    // SAFETY: the caller guarantees that the identifier is live, and the text that comes back ends
    // in a zero.
    unsafe {
        checked(ConvertSidToStringSidW(identifier, &mut text))?;
        let _freed = Allocation(text.cast());
        let units: Vec<u16> = (0..).map(|at| *text.add(at)).take_while(|&it| it != 0).collect();
        Ok(String::from_utf16_lossy(&units))
    }
}

/// Memory that the system has handed out, or null.
struct Allocation(*mut c_void);

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: nothing else frees it.
        unsafe { LocalFree(self.0) };
    }
}
