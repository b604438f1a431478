//! Players that are programs of the user's.
