//! A person against the computer: view-models, and their two views.
