//! The kinds of tree-sitter nodes that get different probes, in all three grammars.

/// These hold statements, one after another.
pub(super) const LISTS: [&str; 5] = [
    "block",
    "compound_statement",
    "constructor_body",
    "case_statement",
    "switch_block_statement_group",
];
/// These hold functions.
pub(super) const CONTAINERS: [&str; 11] = [
    "translation_unit",
    "program",
    "namespace_definition",
    "declaration_list",
    "template_declaration",
    "class_declaration",
    "class_specifier",
    "struct_specifier",
    "type_definition",
    "class_definition",
    "decorated_definition",
];
pub(super) const BRANCHES: [&str; 9] = [
    "if_statement",
    "switch_statement",
    "switch_expression",
    "try_statement",
    "try_with_resources_statement",
    "with_statement",
    "labeled_statement",
    "match_statement",
    "synchronized_statement",
];
/// Parts of a branching statement.
pub(super) const CLAUSES: [&str; 8] = [
    "elif_clause",
    "else_clause",
    "except_clause",
    "catch_clause",
    "finally_clause",
    "case_clause",
    "switch_block",
    "switch_rule",
];
pub(super) const SIMPLE: [&str; 4] =
    ["expression_statement", "declaration", "local_variable_declaration", "delete_statement"];
pub(super) const JUMPS: [&str; 4] =
    ["return_statement", "break_statement", "continue_statement", "goto_statement"];
