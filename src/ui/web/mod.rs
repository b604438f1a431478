//! The browser's view: a server on the loopback address, and the pages inside the binary.

mod api;
mod assets;
mod document;
mod guard;
mod reports;
mod results;
mod routes;
mod tabs;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use self::guard::Access;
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
    access: Access,
    searches: Searches,
    tabs: Tabs,
}

type SiteState = axum::extract::State<Arc<Site>>;

pub struct Server {
    listener: TcpListener,
    access: Access,
}

impl Server {
    /// Port 0 takes a free port.
    pub fn bind(port: u16) -> std::io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { access: Access::new(listener.local_addr()?.port())?, listener })
    }

    /// The address to open, with its token.
    pub fn address(&self) -> String {
        format!("http://{}:{}/?token={}", Ipv4Addr::LOCALHOST, self.access.port, self.access.token)
    }

    /// Serves until the user interrupts.
    pub fn run(self, config: ServerConfig) -> Result<()> {
        let failed = |cause| Error::Failed(format!("the server failed: {cause}"));
        let (access, searches) = (self.access, Searches::at_most(MAX_SEARCHES));
        let site = Arc::new(Site { config, access, searches, tabs: Tabs::default() });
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
