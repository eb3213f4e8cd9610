//! Figures, and a page that holds them and opens offline.
