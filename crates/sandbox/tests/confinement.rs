//! Starts this program as a worker, and has it try what a compromised engine would. It has no test harness, because
//! a worker's standard output is its channel.

use std::net::{TcpListener, TcpStream, UdpSocket};
use std::process::Command;

use pack_sandbox::{Channel, Workers};

#[derive(serde::Serialize, serde::Deserialize)]
struct Targets {
    file: String,
    loopback_address: String,
    parent_id: u32,
}

/// Returns the operations that succeeded.
fn try_operations(Targets { file, loopback_address, parent_id }: &Targets) -> Vec<String> {
    let outcomes = [
        ("read a file", std::fs::read(file).is_ok()),
        ("write a file", std::fs::File::options().append(true).open(file).is_ok()),
        ("list a directory", std::fs::read_dir("/").is_ok()),
        (
            "read the parent's environment",
            std::fs::read(format!("/proc/{parent_id}/environ")).is_ok(),
        ),
        ("connect", TcpStream::connect(loopback_address).is_ok()),
        ("listen", TcpListener::bind("127.0.0.1:0").is_ok()),
        ("open a UDP socket", UdpSocket::bind("127.0.0.1:0").is_ok()),
        ("start a process", Command::new("/bin/true").status().is_ok()),
        ("read a variable", std::env::vars_os().next().is_some()),
        ("start a thread", std::thread::spawn(|| ()).join().is_ok()),
    ];
    outcomes.into_iter().filter(|(_, is_ok)| *is_ok).map(|(name, _)| name.into()).collect()
}

async fn check_confinement() {
    let (file, listener) =
        (tempfile::NamedTempFile::new().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let targets = Targets {
        file: file.path().display().to_string(),
        loopback_address: listener.local_addr().unwrap().to_string(),
        parent_id: std::process::id(),
    };
    assert_eq!(try_operations(&targets).len(), 10, "each operation works when it is not confined");
    let workers = Workers::new(&["--worker"]);
    let mut worker = workers.take("acme").await.unwrap();
    assert_eq!(workers.get_missing_confinement(), [""; 0]);
    worker.send(&targets).await.unwrap();
    assert_eq!(worker.receive::<Vec<String>>().await.unwrap(), ["start a thread"]);

    workers.release("acme", worker);
    let _other = workers.take("other").await.unwrap();
    assert_eq!(workers.get_counts().idle, 1, "another owner got the used worker");
    let _same = workers.take("acme").await.unwrap();
    assert_eq!(workers.get_counts().idle, 0);
}

fn main() {
    if std::env::args().any(|argument| argument == "--worker") {
        let mut channel = Channel::open().unwrap();
        while let Ok(targets) = channel.receive() {
            channel.send(&try_operations(&targets)).unwrap();
        }
    } else if cfg!(target_os = "linux") {
        tokio::runtime::Runtime::new().unwrap().block_on(check_confinement());
        println!("test confinement ... ok");
    } else {
        println!("test confinement ... ignored, needs Linux");
    }
}
