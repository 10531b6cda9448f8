//! Rewrites each `$ref` to the path that its target has in the archive.

use pack_format::schema::{self, Ref};
use pack_format::{FileStem, PackFile};
use serde_json::Value;

use crate::folder::DOCUMENT_EXTENSIONS;

/// Gives the shared schemas that `schema` refers to. A `$ref` that leads anywhere else is left as it
/// is, for lint to report.
pub fn compile(schema: &mut Value, file: &PackFile) -> Vec<FileStem> {
    let (mut targets, mut rewrites) = (Vec::new(), Vec::new());
    schema::walk(schema, &mut |trail, keywords| {
        let Some(Value::String(text)) = keywords.get("$ref") else { return };
        let (path, fragment) = text.split_once('#').unwrap_or((text, ""));
        if let Some(stem) = shared_schema(path, file) {
            targets.push(stem.clone());
            rewrites.push((trail.pointer(), Ref { file: Some(stem), fragment }.to_string()));
        }
    });
    for (pointer, compiled) in rewrites {
        schema.pointer_mut(&pointer).expect("the walk went there")["$ref"] = compiled.into();
    }
    targets
}

/// People count a path from the file that holds it, or from the pack's folder. The two never clash.
fn shared_schema(path: &str, from: &PackFile) -> Option<FileStem> {
    let name = match path.strip_prefix("./").unwrap_or(path).rsplit_once('/') {
        Some(("../schemas" | "schemas", name)) => name,
        None if matches!(from, PackFile::Schema(_)) => path.trim_start_matches("./"),
        _ => return None,
    };
    let (stem, extension) = name.rsplit_once('.')?;
    DOCUMENT_EXTENSIONS
        .contains(&extension.to_ascii_lowercase().as_str())
        .then(|| stem.parse().ok())?
}
