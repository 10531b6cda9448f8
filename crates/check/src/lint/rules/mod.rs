//! One file a rule, named as the rule is.

mod address_invalid;
pub mod allow_invalid;
pub mod allow_unused;
mod auth_fields;
mod credential_literal;
mod default_invalid;
mod effect_mismatch;
mod error_rule_invalid;
mod example_invalid;
mod field_unknown;
mod file_name_reserved;
mod function_unknown;
mod hidden_characters;
mod host_from_input;
mod host_lookalike;
mod host_not_declared;
mod host_public_suffix;
mod host_shared;
mod host_special_use;
mod host_unused;
mod input_optional;
mod input_unknown;
mod keyword_misspelt;
mod keyword_unknown;
mod pack_empty;
mod pattern_invalid;
mod pattern_literal;
mod reading;
mod ref_unresolved;
mod request_shape;
mod required_unknown;
mod result_mismatch;
mod schema_contradiction;
mod schema_invalid;
mod schema_root;
mod schema_unportable;
mod script_missing;
mod script_syntax;
mod script_url;
mod secret_exposed;
mod secret_unmarked;
mod template_syntax;
mod template_unmarked;
mod trigger_unsound;
mod variable_unknown;
mod webhook_unsigned;

use super::Rule;

/// Every rule, in the order of the manual.
pub static RULES: &[Rule] = &[
    reading::SYNTAX,
    reading::KEY_UNKNOWN,
    reading::KEY_MISSING,
    reading::VALUE_INVALID,
    reading::FILE_MISPLACED,
    reading::HOST_INVALID,
    reading::CONNECTION_HOST,
    reading::CONNECTION_SHAPE,
    reading::CONNECTION_UNKNOWN,
    reading::ACTION_SHAPE,
    reading::TRIGGER_SHAPE,
    host_not_declared::RULE,
    host_from_input::RULE,
    host_public_suffix::RULE,
    host_shared::RULE,
    host_special_use::RULE,
    host_lookalike::RULE,
    host_unused::RULE,
    address_invalid::RULE,
    field_unknown::RULE,
    secret_exposed::RULE,
    secret_unmarked::RULE,
    auth_fields::RULE,
    credential_literal::RULE,
    effect_mismatch::RULE,
    request_shape::RULE,
    schema_invalid::RULE,
    schema_root::RULE,
    ref_unresolved::RULE,
    keyword_misspelt::RULE,
    keyword_unknown::RULE,
    required_unknown::RULE,
    schema_contradiction::RULE,
    default_invalid::RULE,
    example_invalid::RULE,
    pattern_invalid::RULE,
    pattern_literal::RULE,
    schema_unportable::RULE,
    template_syntax::RULE,
    template_unmarked::RULE,
    variable_unknown::RULE,
    function_unknown::RULE,
    input_unknown::RULE,
    input_optional::RULE,
    result_mismatch::RULE,
    error_rule_invalid::RULE,
    trigger_unsound::RULE,
    webhook_unsigned::RULE,
    script_missing::RULE,
    script_syntax::RULE,
    script_url::RULE,
    hidden_characters::RULE,
    file_name_reserved::RULE,
    pack_empty::RULE,
    allow_invalid::RULE,
    allow_unused::RULE,
];

pub use host_special_use::is_public_name;
pub use pattern_literal::parse_regex_literal;
