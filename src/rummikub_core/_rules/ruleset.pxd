cpdef rules_or_standard(rules)
cpdef tuple house_rules_with(rules, method)
