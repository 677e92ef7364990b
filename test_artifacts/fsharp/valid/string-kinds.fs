module A

let path = @"C:\it's ""(\"
let long = """a " ( \"""
let both = $@"{path}\ ""{{("
let triple = $"""{f "("} " ["""
let json = $$"""{ "a": {{f "("}} ["""
let bytes = "one
two"B
(* "*)" (*) @"\" *)
let quote = '''
#if DEBUG
let sizes = [ 1
#else
let sizes = [ 2
#endif
            ]
