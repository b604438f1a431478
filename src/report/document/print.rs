//! A document's HTML as a browser is given it to print.

/// Links to files go, since a PDF is sent on without them and they would name this machine's folders.
pub fn without_file_links(html: &str) -> String {
    const LINK: &str = "<a href=\"";
    let mut parts = html.split(LINK);
    let mut page = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (address, rest) = part.split_once('"').unwrap_or_default();
        match ["#", "http:", "https:", "mailto:"].iter().any(|start| address.starts_with(start)) {
            true => page.extend([LINK, part]),
            false => page.extend(["<a", rest]),
        }
    }
    page
}

/// `pages` has the page of each anchor. The table of contents has room for them, so nothing moves.
pub fn with_page_numbers(html: &str, pages: &[(String, usize)]) -> String {
    let rule = |(anchor, page): &(String, _)| {
        format!("nav a[href=\"#{anchor}\"]::after {{ content: \"{page}\"; }}\n")
    };
    html.replacen("</style>", &(pages.iter().map(rule).collect::<String>() + "</style>"), 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_that_work_anywhere_are_printed() {
        let kept = r##"<a href="#s1">a</a> <a href="https://example.org/">b</a>"##;
        let html = format!(r#"{kept} <a href="design.html" title="c">d</a>"#);
        assert_eq!(without_file_links(&html), format!(r#"{kept} <a title="c">d</a>"#));
    }
}
