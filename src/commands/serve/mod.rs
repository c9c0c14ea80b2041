//! `shannon serve`: the web page, and the routes that answer it.

mod assets;
mod guard;
mod refusal;
mod routes;
mod work;

use std::io::{self, Write, stdout};
use std::net::{Ipv4Addr, TcpListener};

use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn;
use axum::routing::get;

use crate::exit::{Failure, Result, Status};

#[derive(clap::Args)]
pub struct Options {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8950)]
    port: u16,
}

pub fn run(options: &Options) -> Result {
    let port = options.port;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        Failure::Message(match error.kind() {
            io::ErrorKind::AddrInUse => {
                format!("port {port} is in use: choose another with --port N, or any free one with --port 0")
            }
            _ => format!("cannot listen on port {port}: {error}"),
        })
    })?;
    let address = listener.local_addr().map_err(|error| Failure::at("the server", error))?;
    writeln!(stdout(), "Open http://{address}/ in a browser. Ctrl-C stops the server.")?;
    serve(listener).map_err(|error| Failure::at("the server", error))?;
    Ok(Status::Answered)
}

fn serve(listener: TcpListener) -> io::Result<()> {
    let routes = routes::all()
        .fallback(get(assets::answer))
        .layer(DefaultBodyLimit::max(shannon_app::MOST_BYTES))
        .layer(from_fn(guard::admit));
    listener.set_nonblocking(true)?;
    // One thread carries the traffic. Whatever takes time gets a thread of its own from `work`.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}
