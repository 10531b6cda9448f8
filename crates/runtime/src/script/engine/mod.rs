//! Runs one script in a fresh QuickJS runtime. It has no secret and does no I/O: it asks its host for both.

mod modules;
mod natives;
mod values;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bytes::Bytes;
use modules::Modules;
use rquickjs::{Context, Ctx, Function, Object, Promise};

use super::message::{Failure, Job, Outcome, ToEngine, ToHost};

/// Half of a Tokio thread's stack, which leaves room for our own functions at the deepest point.
const STACK_BYTES: usize = 1 << 20;
const START: &str = include_str!("start.js");

/// The engine's end of its channel.
pub trait Link {
    fn send(&mut self, message: ToHost);

    /// Returns `None` once the call has ended.
    fn receive(&mut self) -> Option<ToEngine>;

    /// Whether the call has ended, for a host that cannot kill the engine.
    fn is_closed(&self) -> bool;
}

pub struct Host {
    link: RefCell<Box<dyn Link>>,
    pending_request_count: Cell<usize>,
    pending_timer_count: Cell<usize>,
}

impl Host {
    pub fn new(link: impl Link + 'static) -> Rc<Self> {
        Rc::new(Self {
            link: RefCell::new(Box::new(link)),
            pending_request_count: 0.into(),
            pending_timer_count: 0.into(),
        })
    }

    fn send(&self, message: ToHost) {
        match message {
            ToHost::Fetch { .. } => self.pending_request_count.update(|count| count + 1),
            ToHost::SetTimer { .. } => self.pending_timer_count.update(|count| count + 1),
            _ => {}
        }
        self.link.borrow_mut().send(message);
    }

    fn request_text(&self, message: ToHost) -> Option<String> {
        self.send(message);
        let ToEngine::Text(text) = self.link.borrow_mut().receive()? else { return None };
        text
    }

    /// Returns `None` if nothing is pending, or the call has ended.
    fn wait_for_event(&self) -> Option<(u32, Outcome)> {
        (self.pending_request_count.get() + self.pending_timer_count.get() > 0)
            .then(|| self.send(ToHost::Wait))?;
        let ToEngine::Settle { id, outcome } = self.link.borrow_mut().receive()? else {
            return None;
        };
        let count = if matches!(outcome, Outcome::Timer) {
            &self.pending_timer_count
        } else {
            &self.pending_request_count
        };
        count.update(|count| count - 1);
        Some((id, outcome))
    }

    /// Creates an engine, waits for a job and runs it. Returns `None` if the channel has closed.
    pub fn serve_job(self: &Rc<Self>) -> Option<()> {
        let runtime = rquickjs::Runtime::new().ok()?;
        runtime.set_max_stack_size(STACK_BYTES);
        let context = Context::full(&runtime).ok()?;
        let ToEngine::Start(mut job) = self.link.borrow_mut().receive()? else { return None };
        self.pending_request_count.set(0);
        self.pending_timer_count.set(0);
        // To the engine, a limit of zero is none.
        runtime.set_memory_limit(job.memory_bytes.max(1));
        let modules = Modules::new(self.clone(), job.main_file.clone(), job.main_source.take());
        runtime.set_loader(modules.clone(), modules);
        let host = self.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || host.link.borrow().is_closed())));
        let output = context.with(|ctx| {
            self.run_script(&ctx, &job).map_err(|cause| values::describe_failure(&ctx, cause))
        });
        let output = output.and_then(|output| match output {
            None => Err(Failure::NeverSettles),
            Some(json) if json.len() > job.max_output_bytes => {
                Err(Failure::OutputTooLarge { bytes: json.len() })
            }
            Some(json) => Ok(Bytes::from(json)),
        });
        // The host does not wait for the engine to be dropped.
        self.send(ToHost::Finish(output));
        Some(())
    }

    /// Returns the output as JSON, or `None` if the script waits for something that cannot happen.
    fn run_script<'js>(
        self: &Rc<Self>,
        ctx: &Ctx<'js>,
        job: &Job,
    ) -> rquickjs::Result<Option<String>> {
        let start: Function = ctx.eval(START)?;
        let natives = natives::create_all(ctx, self, job.has_console)?;
        let started: Object = start.call((
            natives,
            format!("./{}", job.main_file),
            job.arguments.as_str(),
            job.stopped_clock,
        ))?;
        let (output, settle): (Promise, Function) =
            (started.get("output")?, started.get("settle")?);
        let json = loop {
            match output.finish() {
                Err(rquickjs::Error::WouldBlock) => {}
                finished => break finished?,
            }
            let Some((id, outcome)) = self.wait_for_event() else { return Ok(None) };
            values::settle(ctx, &settle, id, outcome)?;
        };
        // A write that the script forgot to await is not cut off behind a success.
        if job.finishes_requests {
            loop {
                // Waiting for a promise that is never settled runs every job that is ready.
                _ = ctx.promise()?.0.finish::<()>();
                let event = (self.pending_request_count.get() > 0).then(|| self.wait_for_event());
                let Some((id, outcome)) = event.flatten() else { break };
                values::settle(ctx, &settle, id, outcome)?;
            }
        }
        Ok(Some(json))
    }
}
