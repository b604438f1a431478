//! The browser's view: a server on the loopback address, and the pages inside the binary.

mod api;
mod assets;
mod guard;
mod reports;
mod routes;
mod tabs;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use self::tabs::Tabs;
use super::models::Searches;
use super::models::fives::Lobby;
use crate::base::error::{Error, Result};
use crate::engine::{GameList, interrupted};

const MAX_SEARCHES: usize = 4;
const HOUSEKEEPING: Duration = Duration::from_millis(100);

/// What the command line decides. No request can add to it.
pub struct ServerConfig {
    pub lobby: Arc<Lobby>,
    /// The games whose records can be replayed.
    pub games: GameList,
    pub results: PathBuf,
}

struct Site {
    config: ServerConfig,
    port: u16,
    searches: Searches,
    tabs: Tabs,
}

type SiteState = axum::extract::State<Arc<Site>>;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Port 0 takes a free port.
    pub fn bind(port: u16) -> std::io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the user interrupts.
    pub fn run(self, config: ServerConfig) -> Result<()> {
        let failed = |cause| Error::Failed(format!("the server failed: {cause}"));
        let (port, searches) = (self.address.port(), Searches::at_most(MAX_SEARCHES));
        let site = Arc::new(Site { config, port, searches, tabs: Tabs::default() });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.map_err(failed)?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener).map_err(failed)?;
            tokio::spawn(axum::serve(listener, routes::router(site.clone())).into_future());
            while !interrupted() {
                site.tabs.pause_abandoned();
                tokio::time::sleep(HOUSEKEEPING).await;
            }
            Err(Error::Interrupted)
        })
    }
}
