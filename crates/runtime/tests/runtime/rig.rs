//! One action, a runtime, and a mock that stands for every host under example.com and example.net.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pack_format::Result;
use pack_runtime::{
    BoxFuture, Call, Connection, Credential, Dialer, InMemory, Limits, Network, Runnable, Runtime,
    Stored,
};
pub use pack_testkit::{Answer, Heard, Mock, TestPack, assert_refused, code};
pub use serde_json::{Value, json};
use tokio::net::TcpStream;

pub struct Rig {
    pub mock: Mock,
    pub runtime: Runtime,
    pub pack: Runnable,
    pub connections: Vec<Connection>,
    pub timeout: Option<Duration>,
    pub logged: Arc<Mutex<Vec<String>>>,
    pub threads: tokio::runtime::Runtime,
}

/// A pack whose one action takes and gives any object. `keys` replace the action's own.
pub fn acting(keys: Value) -> TestPack {
    let mut action = json!({
        "title": "Act",
        "description": "Act.",
        "effect": "read",
        "input_schema": { "type": "object" },
        "output_schema": { "type": "object" },
    });
    action.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    pack_testkit::pack("1.0.0").action("get-item", action)
}

pub fn reading(http: Value) -> TestPack {
    acting(json!({ "http": http }))
}

pub fn writing(http: Value) -> TestPack {
    acting(json!({ "effect": "write", "http": http }))
}

/// `body` is that of the script's function.
pub fn script(body: &str) -> TestPack {
    let source =
        format!("export default async function ({{ inputs, connections, fetch }}) {{\n{body}\n}}");
    acting(json!({ "js": "get-item.js" })).file("actions/get-item.js", source)
}

/// Gives the action the slot `token`, for api.example.com, with these secret fields.
pub fn with_auth(pack: TestPack, auth: Value, secrets: &[&str]) -> TestPack {
    let field = json!({ "secret": true, "optional": true });
    let fields = Value::from_iter(secrets.iter().map(|name| (*name, field.clone())));
    let slot = json!({ "hosts": ["api.example.com"], "fields": fields, "auth": auth });
    pack.with("connections", json!({ "token": slot })).action_with("connections", json!(["token"]))
}

pub fn with_bearer(pack: TestPack) -> TestPack {
    pack.token_for(&["api.example.com"]).action_with("connections", json!(["token"]))
}

pub fn token(secret: &str) -> Stored {
    Stored::default().secret("token", secret)
}

pub fn nothing(_: &Heard) -> Answer {
    Answer::json(json!({}))
}

impl Rig {
    pub fn new(pack: TestPack, answer: impl Fn(&Heard) -> Answer + Send + Sync + 'static) -> Self {
        Self::limited(pack, Limits::default(), answer)
    }

    pub fn limited(
        pack: TestPack,
        limits: Limits,
        answer: impl Fn(&Heard) -> Answer + Send + Sync + 'static,
    ) -> Self {
        let mock = Mock::start(answer);
        let hosts = ["*.example.com", "*.example.net", "*.example.com:8443"];
        let routes = hosts.map(|host| format!("{host}={}", mock.url()).parse().unwrap());
        let network = Network::builder().routes(routes).dialer(StandIn::new(&mock, &[]));
        Self::on(pack, Runtime::with_limits(Arc::new(network.build()), limits), mock)
    }

    pub fn on(pack: TestPack, runtime: Runtime, mock: Mock) -> Self {
        Self {
            mock,
            runtime,
            pack: Runnable::new(pack.compiled()),
            connections: Vec::new(),
            timeout: None,
            logged: Arc::default(),
            threads: tokio::runtime::Builder::new_multi_thread()
                .worker_threads(1)
                .enable_all()
                .build()
                .unwrap(),
        }
    }

    pub fn connect(self, slot: &str, stored: Stored) -> Self {
        self.connect_to(slot, Arc::new(InMemory::new(stored)))
    }

    pub fn connect_to(mut self, slot: &str, credential: Arc<dyn Credential>) -> Self {
        self.connections.push(self.pack.connect(&slot.parse().unwrap(), credential).unwrap());
        self
    }

    pub fn within(self, ms: u64) -> Self {
        Self { timeout: Some(Duration::from_millis(ms)), ..self }
    }

    pub fn prepare(&self, input: Value) -> Call<'_> {
        let logged = self.logged.clone();
        Call {
            connections: &self.connections,
            timeout: self.timeout,
            console: Some(Arc::new(move |line: &str| logged.lock().unwrap().push(line.into()))),
            ..Call::new("get-item".parse().unwrap(), input)
        }
    }

    pub fn run(&self, call: Call) -> Result<Value> {
        self.threads.block_on(self.runtime.call(&self.pack, call))
    }

    pub fn call(&self, input: Value) -> Result<Value> {
        self.run(self.prepare(input))
    }

    #[track_caller]
    pub fn output(&self, input: Value) -> Value {
        self.call(input).unwrap()
    }

    /// The request that `input` makes.
    #[track_caller]
    pub fn sent(&self, input: Value) -> Heard {
        self.output(input);
        self.mock.last()
    }
}

/// Resolves every name to the addresses that it is given, and takes every connection to the mock. So no
/// packet leaves the loopback interface, whatever the guard decides.
pub struct StandIn {
    mock: SocketAddr,
    addresses: Vec<IpAddr>,
    pub asked: Mutex<Vec<String>>,
    pub dialled: Mutex<Vec<SocketAddr>>,
}

impl StandIn {
    pub fn new(mock: &Mock, addresses: &[&str]) -> Arc<Self> {
        let addresses = addresses.iter().map(|it| it.parse().unwrap()).collect();
        let (asked, dialled) = Default::default();
        Arc::new(Self { mock: mock.address, addresses, asked, dialled })
    }
}

impl Dialer for StandIn {
    fn resolve<'a>(
        &'a self,
        name: &'a str,
        port: u16,
    ) -> BoxFuture<'a, io::Result<Vec<SocketAddr>>> {
        self.asked.lock().unwrap().push(format!("{name}:{port}"));
        let addresses = name.parse().map_or(self.addresses.clone(), |literal| vec![literal]);
        Box::pin(async move { Ok(addresses.into_iter().map(|it| (it, port).into()).collect()) })
    }

    fn connect(&self, address: SocketAddr) -> BoxFuture<'_, io::Result<TcpStream>> {
        self.dialled.lock().unwrap().push(address);
        Box::pin(TcpStream::connect(self.mock))
    }
}
