//! Regular expressions, run one byte at a time on a lazy DFA. One cache holds the compiled patterns of the
//! whole process, so their memory has one bound.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};
use regex_automata::Input;
use regex_automata::hybrid::dfa::{self, DFA};
use regex_automata::nfa::thompson::pikevm::PikeVM;
use regex_automata::nfa::thompson::{self, NFA, WhichCaptures};

use crate::{Interrupt, require_time};

const CACHE_BYTES: u64 = 32 << 20;
/// The `regex` crate's default.
const MAX_NFA_BYTES: usize = 10 << 20;
/// A DFA's states are kept between searches up to this size.
const KEPT_STATES_BYTES: usize = 32 << 10;
/// The worst time for one NFA state on one byte.
const STEP_TIME: Duration = Duration::from_nanos(30);
/// The NFA steps between two readings of the clock.
const STEPS_PER_CHECK: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    /// JSON Schema's.
    Ecma262,
    /// The `regex` crate's, which is close to CEL's RE2.
    Rust,
}

/// A pattern whose syntax has been checked. It is compiled when it is first used.
#[derive(Debug)]
pub struct Pattern {
    /// In Rust's syntax. A pattern with leading look-aheads has several parts, all of which must match.
    parts: Vec<String>,
}

struct Compiled {
    dfa: DFA,
    states: Mutex<Option<dfa::Cache>>,
}

#[derive(Clone)]
struct ByMemory;

impl Weighter<String, Arc<Compiled>> for ByMemory {
    fn weight(&self, source: &String, compiled: &Arc<Compiled>) -> u64 {
        (source.len() + compiled.dfa.get_nfa().memory_usage() + KEPT_STATES_BYTES) as u64
    }
}

static COMPILED: LazyLock<Cache<String, Arc<Compiled>, ByMemory>> = LazyLock::new(|| {
    let options = OptionsBuilder::new()
        .shards(2)
        .estimated_items_capacity(1024)
        .weight_capacity(CACHE_BYTES)
        .build();
    let options = options.expect("both capacities are given");
    Cache::with_options(
        options,
        ByMemory,
        DefaultHashBuilder::default(),
        DefaultLifecycle::default(),
    )
});

impl Pattern {
    pub fn parse(source: &str, syntax: Syntax) -> Result<Self, Interrupt> {
        if syntax == Syntax::Rust {
            return Ok(Self { parts: vec![source.into()] });
        }
        let translate = |part: String| {
            let translated = jsonschema_regex::to_standard_regex(&part).ok()?;
            regex_syntax::ast::parse::Parser::new().parse(&translated).ok()?;
            Some(translated.into_owned())
        };
        let parts = jsonschema_regex::split_leading_lookaheads(source)
            .unwrap_or_else(|| vec![source.into()]);
        let parts = parts.into_iter().map(translate).collect::<Option<_>>();
        parts
            .map(|parts| Self { parts })
            .ok_or_else(|| Interrupt::Invalid("a pattern is not a valid regular expression".into()))
    }

    /// Compiles the pattern. Returns the worst time for one byte of text, and the NFA's size in bytes.
    pub fn measure(&self, deadline: Instant) -> Result<(Duration, usize), Interrupt> {
        self.parts.iter().try_fold((Duration::ZERO, 0), |(time, bytes), part| {
            let compiled = get_compiled(part, deadline)?;
            let nfa = compiled.dfa.get_nfa();
            Ok((time + STEP_TIME * nfa.states().len() as u32, bytes + nfa.memory_usage()))
        })
    }

    /// Whether the pattern matches anywhere in `text`.
    pub fn is_match(&self, text: &str, deadline: Instant) -> Result<bool, Interrupt> {
        for part in &self.parts {
            if !get_compiled(part, deadline)?.is_match(text, deadline)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn get_compiled(source: &str, deadline: Instant) -> Result<Arc<Compiled>, Interrupt> {
    if let Some(compiled) = COMPILED.get(source) {
        return Ok(compiled);
    }
    require_time(estimate_compile_time(source), deadline)?;
    let invalid = |cause: &dyn std::error::Error| {
        Interrupt::Invalid(cause.source().unwrap_or(cause).to_string())
    };
    let config = thompson::Config::new()
        .which_captures(WhichCaptures::Implicit)
        .nfa_size_limit(Some(MAX_NFA_BYTES));
    let nfa = NFA::compiler().configure(config).build(source).map_err(|cause| invalid(&cause))?;
    let config = dfa::Config::new().unicode_word_boundary(true).skip_cache_capacity_check(true);
    let dfa =
        DFA::builder().configure(config).build_from_nfa(nfa).map_err(|cause| invalid(&cause))?;
    let compiled = Arc::new(Compiled { dfa, states: Mutex::default() });
    COMPILED.insert(source.into(), compiled.clone());
    Ok(compiled)
}

/// Compiling cannot be interrupted. `MAX_NFA_BYTES` bounds all of it but the expansion of character classes,
/// which is slowest where letter case is ignored.
fn estimate_compile_time(source: &str) -> Duration {
    let ignores_case = source
        .split("(?")
        .skip(1)
        .any(|group| group.bytes().take_while(u8::is_ascii_alphabetic).any(|flag| flag == b'i'));
    let class_count = ["[", r"\p", r"\P", r"\w", r"\W"]
        .map(|start| source.matches(start).count())
        .iter()
        .sum::<usize>();
    let class_micros = if ignores_case { 5000 } else { 200 };
    Duration::from_micros((2000 + 2 * source.len() + class_count * class_micros) as u64)
}

impl Compiled {
    fn is_match(&self, text: &str, deadline: Instant) -> Result<bool, Interrupt> {
        let kept = self.states.try_lock().ok().and_then(|mut kept| kept.take());
        let mut states = kept.unwrap_or_else(|| self.dfa.create_cache());
        let outcome = self.search(&mut states, text, deadline);
        if states.memory_usage() <= KEPT_STATES_BYTES
            && let Ok(mut kept) = self.states.try_lock()
        {
            *kept = Some(states);
        }
        outcome?.map_or_else(|| self.search_nfa(text, deadline), Ok)
    }

    /// Returns `None` if the DFA cannot decide, as at a Unicode word boundary.
    fn search(
        &self,
        states: &mut dfa::Cache,
        text: &str,
        deadline: Instant,
    ) -> Result<Option<bool>, Interrupt> {
        let Ok(mut state) = self.dfa.start_state_forward(states, &Input::new(text)) else {
            return Ok(None);
        };
        let bytes_per_check = (STEPS_PER_CHECK / self.dfa.get_nfa().states().len()).max(4);
        let mut unchecked_count = 0;
        for (index, &byte) in text.as_bytes().iter().enumerate() {
            let Ok(next) = self.dfa.next_state(states, state, byte) else { return Ok(None) };
            state = next;
            // A match state is entered one byte late. An empty match inside a character does not count.
            if state.is_quit() || state.is_match() && !text.is_char_boundary(index) {
                return Ok(None);
            } else if state.is_match() || state.is_dead() {
                return Ok(Some(state.is_match()));
            }
            unchecked_count += 1;
            if unchecked_count == bytes_per_check {
                require_time(Duration::ZERO, deadline)?;
                unchecked_count = 0;
            }
        }
        Ok(self.dfa.next_eoi_state(states, state).ok().map(|state| state.is_match()))
    }

    /// This search cannot be interrupted, so it starts only if its worst case fits.
    fn search_nfa(&self, text: &str, deadline: Instant) -> Result<bool, Interrupt> {
        let nfa = self.dfa.get_nfa();
        let step_count =
            u32::try_from(nfa.states().len().saturating_mul(text.len())).unwrap_or(u32::MAX);
        require_time(STEP_TIME * step_count, deadline)?;
        let engine = PikeVM::new_from_nfa(nfa.clone())
            .map_err(|cause| Interrupt::Invalid(cause.to_string()))?;
        Ok(engine.is_match(&mut engine.create_cache(), text))
    }
}
