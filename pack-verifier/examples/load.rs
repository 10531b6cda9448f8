//! Loads a pack as a node would, and prints what it may reach and what it can do.
//!
//! With `b3pack dev` running:
//!
//! ```sh
//! . .b3pack/env
//! cargo run -p pack-verifier --example load -- io.b3os/github@1
//! ```

use pack_verifier::{Trust, Verifier};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let setting = |name| std::env::var(name).map_err(|_| format!("set {name}"));
    let reference =
        std::env::args().nth(1).ok_or("name a pack, such as io.b3os/github@1")?.parse()?;

    let trust = Trust::read(setting("B3PACK_TRUST")?)?;
    let registry = pack_verifier::registry(&setting("B3PACK_REGISTRY")?)?;
    let verifier = Verifier::open(trust, registry, setting("B3PACK_CACHE")?)?;
    let synced = verifier.sync()?;
    let pack = verifier.load(&reference)?;
    for warning in verifier.warnings(&synced)?.iter().chain(pack.warnings()) {
        // Quoted, because it may hold a publisher's control characters.
        eprintln!("warning: {warning:?}");
    }

    println!("{} {}", pack.release(), pack.release().digest);
    for host in &pack.release().reach.hosts {
        println!("  reaches {host}");
    }
    for (name, action) in &pack.actions {
        println!("  {name} ({})", action.effect);
    }
    Ok(())
}
