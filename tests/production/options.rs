//! A server's options, its logs, and completions.

use serde_json::Value;

use crate::desk::{Desk, assert_says};

#[test]
fn a_servers_option_is_a_flag_a_variable_or_a_key_in_that_order() {
    let mut desk = Desk::with_registry();
    desk.write("server.toml", "\u{feff}[serve.registry]\r\nlisten = \"127.0.0.2:0\"\r\n");
    let serve = "registry serve registry --config server.toml";
    assert_says(desk.start(serve), "//127.0.0.2:");
    assert_says(desk.set("B3PACK_REGISTRY_LISTEN", "127.0.0.3:0").start(serve), "//127.0.0.3:");
    assert_says(desk.start(&format!("{serve} --listen 127.0.0.4:0")), "//127.0.0.4:");

    desk.set("B3PACK_REGISTRY_LISTEN", "").set("B3PACK_REGISTRY_PRIVATE", "1");
    assert_says(desk.start(serve), "//127.0.0.2:");

    for (mistaken, cause) in [
        ("lisen = \"a\"", "did you mean `listen`"),
        ("max-clients = \"many\"", "`[serve.registry]`: invalid value 'many' for '--max-clients"),
        ("trust = \"a\"", "above the file's first"),
        ("listen = ", "line 2"),
    ] {
        desk.write("server.toml", format!("[serve.registry]\n{mistaken}\n"));
        assert_says(desk.fails(serve, 2, "usage"), cause);
    }
}

#[test]
fn every_option_of_a_server_has_a_variable() {
    for server in ["registry", "node"] {
        let help = Desk::new().ok(&format!("{server} serve --help")).out;
        let lacking = help.split("\n      --").skip(1).filter(|it| !it.contains("[env:"));
        let lacking = lacking.map(|it| it.split_whitespace().next().unwrap());
        assert_eq!(Vec::from_iter(lacking), ["offline", "json"], "{help}");
    }
}

#[test]
fn a_log_line_is_json_with_the_requests_id_and_route_but_not_its_path() {
    let mut desk = Desk::with_registry();
    desk.stop_servers();
    desk.write("server.log", "");
    let url = desk
        .start("registry serve registry --listen 127.0.0.1:0 --log-format json --log-level debug");
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let reply = agent.get(format!("{url}/v1/packs?q=planted")).call().unwrap();
    let id = reply.headers()["x-request-id"].to_str().unwrap().to_owned();
    drop((reply, agent));
    desk.stop_servers();
    let fatal = desk.run("registry serve absent --log-format json").err;
    assert!(serde_json::from_str::<Value>(&fatal).expect(&fatal)["code"].is_string());

    let log = desk.read("server.log");
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).expect(line));
    let ours = Vec::from_iter(lines.filter(|line| line.to_string().contains(&id)));
    assert_says(&ours[0], "/v1/packs");
    assert!(!log.contains("planted"));
}

#[test]
fn bash_completes_commands() {
    let desk = Desk::new();
    desk.write("completions.bash", desk.ok("completions bash").out);
    let script = ". ./completions.bash; COMP_WORDS=(b3pack registry ro); COMP_CWORD=2; \
                  _b3pack b3pack ro registry; echo ${COMPREPLY[@]}";
    assert_eq!(desk.shell(&format!("bash -c '{script}'")), "rotate\n");
}
