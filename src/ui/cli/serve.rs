//! `pegout serve`.

use std::path::PathBuf;

use super::output;
use super::play::TableArgs;
use crate::base::error::{Error, Result};
use crate::run::Pegout;
use crate::ui::web::{Server, ServerConfig};

/// Play in a browser, and see records and reports there
#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8061)]
    port: u16,
    /// The folder whose reports are shown [default: results]
    #[arg(long, value_name = "DIR")]
    results: Option<PathBuf>,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    // The usual folder need not exist yet.
    if let Some(folder) = &args.results {
        folder.read_dir().map_err(|cause| Error::bad_path("read", folder, cause))?;
    }
    let config = ServerConfig {
        lobby: args.table.lobby(app)?,
        games: app.games().clone(),
        results: args.results.clone().unwrap_or_else(|| "results".into()),
    };
    let server = Server::bind(args.port).map_err(|cause| {
        let port = args.port;
        Error::Failed(format!("cannot listen on port {port}: {cause}; --port 0 takes a free one"))
    })?;
    output::print(server.address())?;
    output::note("Open that address in a browser. Ctrl-C stops the server.");
    server.run(config)
}
