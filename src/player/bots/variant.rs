//! Which of its own tactics a program is to play, and with what values.

use serde_json::json;

use crate::engine::Settings;

#[derive(Clone, Debug, Default)]
pub(crate) struct Variant {
    /// As the config writes them. None for a program that it gives no tactics.
    pub tactics: Option<Vec<String>>,
    pub params: Settings,
}

impl Variant {
    /// What ends each request in place of its closing brace, the line end included.
    pub(super) fn request_ending(&self) -> String {
        let mut ending = String::new();
        ending.extend(self.tactics.iter().map(|list| format!(r#","tactics":{}"#, json!(list))));
        if self.params.iter().next().is_some() {
            ending += &format!(r#","params":{}"#, json!(self.params.to_json()));
        }
        ending + "}\n"
    }
}
