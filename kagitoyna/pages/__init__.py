"""The pages that belong to no app: home, rules, errors, the app manifest."""
