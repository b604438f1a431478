//! The browser's view: a server on the loopback address, and the pages inside the binary.

mod api;
mod assets;
mod guard;
mod reports;
mod tabs;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::{Router, middleware};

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
    /// Those whose records can be replayed.
    pub games: GameList,
    pub results: PathBuf,
}

struct Site {
    config: ServerConfig,
    searches: Searches,
    tabs: Tabs,
}

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Port 0 takes a free one.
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
        let site =
            Site { config, searches: Searches::at_most(MAX_SEARCHES), tabs: Tabs::default() };
        let site = Arc::new(site);
        let router = Router::new()
            .merge(api::routes())
            .merge(reports::routes())
            .fallback_service(axum::routing::get(assets::serve))
            .layer(middleware::from_fn_with_state(self.address.port(), guard::check))
            .with_state(site.clone());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.map_err(failed)?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener).map_err(failed)?;
            tokio::select! {
                ended = axum::serve(listener, router).into_future() => ended.map_err(failed),
                () = keep_house(&site) => Err(Error::Interrupted),
            }
        })
    }
}

async fn keep_house(site: &Site) {
    while !interrupted() {
        site.tabs.close_abandoned_searches();
        tokio::time::sleep(HOUSEKEEPING).await;
    }
}
