//! Fonts, numbers and family templates.
