//! Ctrl-C, and the signals that a closing terminal or `kill` sends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use shannon_game::files::abandon_drafts;

enum Response {
    End,
    NoteOnce,
    NoteAndWake(Box<dyn Fn() + Send>),
}

static RESPONSE: Mutex<Response> = Mutex::new(Response::End);
static HAS_COME: AtomicBool = AtomicBool::new(false);

/// From now on a signal does not end the program: it sets [`has_come`] and calls `wake`.
pub fn catch(wake: impl Fn() + Send + 'static) {
    respond(Response::NoteAndWake(Box::new(wake)));
}

/// The first signal only sets [`has_come`]. A second ends the program.
pub fn catch_once() {
    respond(Response::NoteOnce);
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}

fn respond(response: Response) {
    *RESPONSE.lock().unwrap_or_else(PoisonError::into_inner) = response;
}

fn receive(end: impl FnOnce()) {
    let is_first = !HAS_COME.swap(true, Ordering::Relaxed);
    match &*RESPONSE.lock().unwrap_or_else(PoisonError::into_inner) {
        Response::NoteAndWake(wake) => wake(),
        Response::NoteOnce if is_first => {}
        _ => abandon_drafts(end),
    }
}

/// Takes the signals over, so that none leaves half a file behind. Those that are ignored, as under `nohup`,
/// stay ignored. Where they cannot be taken over, they keep their usual meaning.
#[cfg(unix)]
pub fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    let (sender, is_listening) = std::sync::mpsc::channel::<()>();
    _ = std::thread::Builder::new().spawn(move || {
        let signals =
            Signals::new([SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)));
        drop(sender);
        let Ok(mut signals) = signals else { return };
        signals.forever().for_each(|signal| receive(|| _ = emulate_default_handler(signal)));
    });
    _ = is_listening.recv();
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call tells how a signal is handled")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Takes Ctrl-C over, so that it leaves no half of a file behind.
#[cfg(not(unix))]
pub fn listen() {
    _ = ctrlc::set_handler(|| receive(|| std::process::exit(130)));
}
