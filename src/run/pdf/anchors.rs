//! The page of each anchor, in a PDF as Chrome writes it: with the pages in order, and unpacked.

/// The list is empty for a PDF of any other make, whose table of contents then has no numbers.
pub fn pages(pdf: &[u8]) -> Vec<(String, usize)> {
    let text = String::from_utf8_lossy(pdf);
    let ends = text.match_indices(" 0 obj\n<</Type /Page\n");
    let objects: Vec<_> = ends.filter_map(|(end, _)| text[..end].rsplit('\n').next()).collect();
    let anchor = |(end, _): (usize, _)| {
        let (name, object) = text[..end].rsplit_once('/')?.1.split_once(" [")?;
        let page = objects.iter().position(|it| *it == object)? + 1;
        name.chars().all(|it| it.is_ascii_alphanumeric()).then(|| (name.into(), page))
    };
    text.match_indices(" 0 R /XYZ ").filter_map(anchor).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_anchor_is_on_the_page_whose_object_it_names() {
        let pdf = "%PDF\n2 0 obj\n<</Type /Page\n>>\n12 0 obj\n<</Type /Page\n>>\n3 0 obj\n<</Type /Pages\n>>\n\
                   <</s4 [12 0 R /XYZ 0 9 0]\n/s1 [2 0 R /XYZ 0 7 0]>>\n/Dest [9 0 R /XYZ 0 0 0]";
        assert_eq!(pages(pdf.as_bytes()), [("s4".into(), 2), ("s1".into(), 1)]);
    }
}
