module Paths

let roots =
    [ @"C:\data\"
      @"D:\backup\" )

let withName (name: string) =
    roots |> List.map (fun root -> root + name)

let count = List.length roots
