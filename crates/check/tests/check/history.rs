//! The pairs of getsentry/json-schema-diff. They come with no verdicts, so these are model-labelled,
//! from the table in the manual: first as an input, then as an output.

use std::collections::BTreeMap;

use serde_json::Value;

const VERDICTS: &str = "
none none: enum/unchanged format/format_unchanged max_length/max_length_unchanged min_length/min_length_unchanged
none none: pattern/pattern_unchanged range/unchanged_minimum ref/factor_out_definitions type/nothing
patch patch: any_of/number_1 any_of/order_change any_of/to_equivalent_type any_of/type_to_equivalent_any_of
patch patch: format/format_add
patch major: format/format_change
patch unclear: format/format_remove
minor patch: any_of/type_to_less_strict_any_of max_length/max_length_increase max_length/max_length_remove
minor patch: min_length/min_length_decrease min_length/min_length_remove pattern/pattern_remove
minor patch: range/redundant_minimum_1 range/redundant_minimum_2 range/redundant_minimum_3 range/remove_maximum range/remove_minimum
minor minor: additional_properties/extend enum/add enum/mixed_types enum/number_values enum/real_world_event_type
minor minor: enum/remove_constraint properties/add properties/add_property_in_array properties/add_property_in_array_of_any_of
minor minor: type/extend_from_const
minor major: any_of/any_of_with_constraint_to_type_1 any_of/any_of_with_constraint_to_type_2 any_of/to_less_strict_type
minor major: any_of/type_to_more_strict_any_of const/const_in_properties properties/remove required/drop
minor major: properties/remove_property_while_allowing_additional_properties type/extend_type type/integer_to_number
patch patch: any_of/objects_1 any_of/objects_2 any_of/objects_3
major patch: additional_properties/restrict any_of/to_more_strict_type any_of/type_to_any_of_within_array
major patch: const/const_in_any_of_1 const/const_in_any_of_2 const/object_to_const_object enum/add_constraint enum/remove
major patch: max_length/max_length_add max_length/max_length_decrease min_length/min_length_add min_length/min_length_increase
major patch: pattern/pattern_add range/add_maximum range/add_minimum range/add_minimum_in_array range/all range/change_minimum
major patch: range/change_minimum_and_maximum range/minimum_to_exclusive_maximum range/to_exclusive_maximum
major patch: range/to_exclusive_minimum required/add type/number_to_integer type/restrict_to_const
major minor: enum/add_and_remove
major major: const/const_string_to_const_number const/const_string_to_other_const_string const/integer_to_const_string const/number_to_const_string
major major: const/string_to_const_number properties/change ref/factor_out_definitions_and_change type/basic
minor major: const/const_in_any_of_3
unclear patch: pattern/pattern_change
";

#[test]
#[ignore = "needs B3PACK_TEST_DATA"]
fn each_pair_gets_its_verdicts() {
    let rows = VERDICTS.lines().filter_map(|line| line.split_once(": "));
    let mut expected: BTreeMap<_, _> =
        rows.flat_map(|(verdicts, names)| names.split(' ').map(move |it| (it, verdicts))).collect();
    let (root, mut wrong) = (pack_testkit::data("history/json-schema-diff/fixtures"), Vec::new());
    for group in root.read_dir().unwrap() {
        for path in group.unwrap().path().read_dir().unwrap().map(|it| it.unwrap().path()) {
            let pair: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            let name = path.strip_prefix(&root).unwrap().with_extension("").display().to_string();
            let (found, expected) =
                (crate::verdicts(&pair["lhs"], &pair["rhs"]), expected.remove(name.as_str()));
            wrong.extend(
                (Some(found.as_str()) != expected)
                    .then(|| format!("{name}: {found}, not {expected:?}")),
            );
        }
    }
    assert!(wrong.is_empty() && expected.is_empty(), "{wrong:#?} {expected:?}");
}
