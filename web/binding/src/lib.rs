//! The library as a WebAssembly module.

use std::time::Duration;

use tengen::Clock;
use tengen::internal::PageSession;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(typescript_type = "{ report(progress: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn report(this: &Listener, progress: &str);
}

#[wasm_bindgen]
pub struct Session(PageSession);

#[wasm_bindgen]
impl Session {
    pub fn start() -> Self {
        Self(PageSession::new(Clock::new(|| Duration::from_secs_f64(now() / 1000.0))))
    }

    pub fn answer(&mut self, request: &str, bytes: Vec<u8>, listener: &Listener) -> Result<String, String> {
        self.0.answer(request, bytes, |progress| listener.report(progress)).map_err(|error| format!("{error:#}"))
    }
}
