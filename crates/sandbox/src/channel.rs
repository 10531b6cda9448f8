//! The worker's end of its channel.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::platform;

const LENGTH_BYTES: usize = 4;

pub struct Channel {
    output: Box<dyn Write>,
}

impl Channel {
    /// Confines this process, which must have only one thread, and tells the parent what could not be applied.
    pub fn open() -> io::Result<Self> {
        let mut channel = Self { output: platform::open_unbuffered_output()? };
        let missing_confinement: Vec<String> = platform::confine();
        channel.send(&missing_confinement).map(|()| channel)
    }

    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.output.write_all(&encode_frame(message)?)?;
        self.output.flush()
    }

    /// Fails once the parent has closed the channel.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut length = [0; LENGTH_BYTES];
        io::stdin().read_exact(&mut length)?;
        let mut frame = vec![0; u32::from_be_bytes(length) as usize];
        io::stdin().read_exact(&mut frame)?;
        postcard::from_bytes(&frame).map_err(io::Error::other)
    }
}

/// Returns the message behind its length, which is big-endian.
pub(crate) fn encode_frame(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let length = postcard::serialized_size(message).map_err(io::Error::other)?;
    let mut frame = vec![0; LENGTH_BYTES + length];
    frame[..LENGTH_BYTES]
        .copy_from_slice(&u32::try_from(length).map_err(io::Error::other)?.to_be_bytes());
    postcard::to_slice(message, &mut frame[LENGTH_BYTES..]).map_err(io::Error::other)?;
    Ok(frame)
}
