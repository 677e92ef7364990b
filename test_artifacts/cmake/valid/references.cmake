set(ROOT "$ENV{ProgramFiles(x86)}" ${prefix_${name}} "\${open" "$<$<CONFIG:Debug>:d>")
