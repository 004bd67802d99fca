//! Problems defined by a folder of programs, in the format of testcase.ac.
