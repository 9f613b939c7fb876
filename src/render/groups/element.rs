//! Why an element has its order, and why it is no member of a group.
