//! Writes the JavaScript around the module: `tengen-bindgen MODULE FOLDER`. It builds far faster than wasm-bindgen's
//! own command.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else { bail!("give a module and a folder") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("tengen").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true).remove_name_section(true).generate(folder)
}
