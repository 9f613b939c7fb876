//! The page's files, embedded in the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::render;

macro_rules! embedded {
    ($($name:literal)*) => {
        &[$((concat!("/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded! {
    "icon.svg" "base.css" "cube.css" "painter.css" "panels.css" "player.css"
    "actions.js" "address.js" "algs.js" "api.js" "backend.js" "console.js" "controls.js" "dom.js" "fault.js" "group.js"
    "keys.js" "main.js" "net.js" "orbit.js" "painter.js" "playback.js" "player.js"
    "pointer.js" "settings.js" "solid.js" "solver.js" "sticker.js" "store.js" "typing.js"
};

pub fn router() -> Router {
    let file = |path: &str, text: &'static str| {
        let kind = match path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        get(async move || ([(CONTENT_TYPE, kind)], text))
    };
    let others =
        [("/", include_str!("page/index.html")), ("/markup.css", render::stylesheet().leak())];
    let files = FILES.iter().copied().chain(others);
    files.fold(Router::new(), |router, (path, text)| router.route(path, file(path, text)))
}
