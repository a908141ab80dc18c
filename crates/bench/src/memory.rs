//! How far a module's memory grows. The waPC crates hide the instance, so this drives one directly.

use std::collections::HashMap;

use anyhow::anyhow;
use testhost::wasmtime::{self, Caller, Extern, Linker, Store};

pub type Answers = HashMap<Vec<u8>, Result<Vec<u8>, String>>;

/// The size of the memory, in bytes, after one `validate`. It never shrinks, so that is its peak.
pub fn after_request(module: &wasmtime::Module, payload: &[u8], answers: &Answers) -> anyhow::Result<usize> {
    measure(module, payload.to_vec(), answers.clone()).map_err(|error| anyhow!("{error:#}"))
}

/// The state is the reply to the latest look-up.
type Guest<'g> = Caller<'g, Vec<u8>>;

fn bytes<'m>(guest: &'m mut Guest) -> (&'m mut [u8], &'m mut Vec<u8>) {
    guest
        .get_export("memory")
        .and_then(Extern::into_memory)
        .expect("a waPC module exports its memory")
        .data_and_store_mut(guest)
}

fn measure(module: &wasmtime::Module, payload: Vec<u8>, answers: Answers) -> wasmtime::Result<usize> {
    let length = payload.len() as u32;
    let mut linker = Linker::new(module.engine());
    linker.func_wrap("wapc", "__guest_request", move |mut guest: Guest, operation: u32, start: u32| {
        let (memory, _) = bytes(&mut guest);
        memory[operation as usize..][..8].copy_from_slice(b"validate");
        memory[start as usize..][..payload.len()].copy_from_slice(&payload);
    })?;
    linker.func_wrap(
        "wapc",
        "__host_call",
        move |mut guest: Guest, _: u32, _: u32, _: u32, _: u32, _: u32, _: u32, start: u32, length: u32| {
            let (memory, reply) = bytes(&mut guest);
            let answer = answers[&memory[start as usize..][..length as usize]].clone();
            let succeeded = answer.is_ok();
            *reply = answer.unwrap_or_else(String::into_bytes);
            u32::from(succeeded)
        },
    )?;
    for name in ["__host_response", "__host_error"] {
        linker.func_wrap("wapc", &format!("{name}_len"), |guest: Guest| guest.data().len() as u32)?;
        linker.func_wrap("wapc", name, |mut guest: Guest, start: u32| {
            let (memory, reply) = bytes(&mut guest);
            memory[start as usize..][..reply.len()].copy_from_slice(reply);
        })?;
    }
    let mut store = Store::new(module.engine(), Vec::new());
    linker.define_unknown_imports_as_default_values(&mut store, module)?;
    store.set_epoch_deadline(1000);
    let instance = linker.instantiate(&mut store, module)?;
    instance.get_typed_func::<(), ()>(&mut store, "wapc_init")?.call(&mut store, ())?;
    instance.get_typed_func::<(u32, u32), u32>(&mut store, "__guest_call")?.call(&mut store, (8, length))?;
    Ok(instance.get_memory(&mut store, "memory").map_or(0, |memory| memory.data_size(&store)))
}
