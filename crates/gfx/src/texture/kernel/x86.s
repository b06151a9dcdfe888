// C functions, whose arguments stay on the stack as operands: the first is at ESP + 20. Each loop
// is unrolled, and entered where whole rounds are left, as in Duff's device.

.macro texture_begin name
    .section .rodata.\name, "a"
    .balign 4
\name\()_entries:
    .section .text.\name, "ax"
    .global \name
\name:
    push ebp
    push ebx
    push esi
    push edi
    mov edi, [esp + 20]
    mov esi, [esp + 32]
.endm

.macro texture_entry name
9:
    .pushsection .rodata.\name, "a"
    .long 9b
    .popsection
.endm

.macro texture_end
    pop edi
    pop esi
    pop ebx
    pop ebp
    ret
.endm

// In columns, EDX is the fraction, EBP and ECX are one row and three, and EBX is the light or else
// the step's fraction. `step` is where that fraction is.

// Stores AL in one of four rows.
.macro column_store row
    .if \row == 0
    mov [edi], al
    .elseif \row == 3
    mov [edi + ecx], al
    .else
    mov [edi + \row * ebp], al
    .endif
.endm

.macro column_light lit
    .if \lit
    mov al, [ebx + eax]
    .endif
.endm

// Makes EAX, a count, the index of a loop's entry, and moves EDI up to the first of its four rows.
.macro column_entry round
    neg eax
    and eax, \round - 1
    mov ecx, eax
    and ecx, 3
    imul ecx, ebp
    sub edi, ecx
.endm

// Steps once for each pixel.
.macro column_loop name, lit, masked, step:vararg
    mov edx, [esp + 36]
    mov eax, [esp + 24]
    column_entry 32
    lea ecx, [ebp + 2 * ebp]
    jmp [\name\()_entries + 4 * eax]
3:
    .rept 8
    .irp row, 0, 1, 2, 3
    texture_entry \name
    mov al, [esi]
    .if \masked
    test al, al
    jz 8f
    .endif
    column_light \lit
    column_store \row
8:  add edx, \step
    adc esi, [esp + 40]
    .endr
    lea edi, [edi + 4 * ebp]
    .endr
    sub dword ptr [esp + 24], 32
    ja 3b
    texture_end
.endm

// The same pixels, where each texel covers at least `least`. It is read once, stored that many
// times, and then again until the fraction carries. With a `least` of 1, none covers more than 2.
.macro column_magnified name, lit, least, step:vararg
    .pushsection .rodata.\name, "a"
\name\()_entries_\least:
    .popsection
\name\()_\least:
    mov eax, [esp + 24]
    mov ecx, eax
    imul ecx, ebp
    add ecx, edi
    mov [esp + 20], ecx             // the end
    mov ecx, [esp + 44]
    mul ecx
    .if \least > 1
    lea ecx, [\least * ecx]
    mov [esp + 40], ecx
    .endif
    add eax, [esp + 36]
    adc edx, 0                      // how many texels end before the column does
    jz 5f
    mov [esp + 24], edx
    .if \least == 1
    mov eax, edx
    column_entry 16
    sub esi, eax
    mov edx, [esp + 36]
    lea ecx, [ebp + 2 * ebp]
    jmp [\name\()_entries_1 + 4 * eax]
    .else
    neg edx
    and edx, 15
    movzx eax, byte ptr [esi]
    column_light \lit
    sub esi, edx
    mov edx, [\name\()_entries_\least + 4 * edx]
    mov [esp + 28], edx
    mov edx, [esp + 36]
    lea ecx, [ebp + 2 * ebp]
    jmp [esp + 28]                  // the first may cover fewer
    .endif
3:
    .set column_texel, 0
    .rept 4
    .irp row, 0, 1, 2, 3
    .if \least == 1
    texture_entry \name
    mov al, [esi + column_texel]
    column_light \lit
    add edx, \step
    jc 4f
    column_store \row
    add edi, ebp
    add edx, \step
4:  column_store \row
    .if \row == 3
    lea edi, [edi + 4 * ebp]
    .endif
    .else
    mov al, [esi + column_texel]
    column_light \lit
    add edx, [esp + 40]
    .rept (\least + 3) / 4
    column_store 0
    column_store 1
    .if \least == 2
    lea edi, [edi + 2 * ebp]
    .else
    column_store 2
    column_store 3
    lea edi, [edi + 4 * ebp]
    .endif
    .endr
    jc 4f
    texture_entry \name
    mov [edi], al
    add edi, ebp
    add edx, \step
    jnc 9b
4:
    .endif
    .set column_texel, column_texel + 1
    .endr
    .endr
    add esi, 16
    sub dword ptr [esp + 24], 16
    ja 3b
5:  mov edx, [esp + 20]
    cmp edi, edx
    je 7f
    movzx eax, byte ptr [esi]
    column_light \lit
6:  mov [edi], al
    add edi, ebp
    cmp edi, edx
    jne 6b
7:  texture_end
.endm

.macro column_kernel name, lit, masked, step:vararg
    texture_begin \name
    mov ebp, [esp + 28]
    mov ebx, [esp + 44 + 4 * \lit]
    .if \masked
    column_loop \name, \lit, 1, \step
    .else
    cmp dword ptr [esp + 40], 0
    jne 2f
    mov al, [esp + 47]              // the step, in 256ths
    cmp al, 32
    jb \name\()_8
    cmp al, 64
    jb \name\()_4
    cmp al, 128
    jb \name\()_2
    cmp al, 192
    jb \name\()_1
2:  column_loop \name, \lit, 0, \step
    .irp least, 1, 2, 4, 8
    column_magnified \name, \lit, \least, \step
    .endr
    .endif
.endm

column_kernel mode13_column, 0, 0, ebx
column_kernel mode13_column_lit, 1, 0, [esp + 44]
column_kernel mode13_column_masked, 0, 1, ebx
column_kernel mode13_column_both, 1, 1, [esp + 44]

// Puts the texel at `from` in `pixel`, or if `masked` draws it. EBP: the light.
.macro span_texel lit, masked, pixel, offset, spare, from:vararg
    .if \lit
    movzx \spare, byte ptr \from
    .if \masked
    test \spare, \spare
    jz 8f
    .endif
    mov \pixel, [ebp + \spare]
    .else
    mov \pixel, \from
    .if \masked
    test \pixel, \pixel
    jz 8f
    .endif
    .endif
    .if \masked
    mov [edi + \offset], \pixel
8:
    .endif
.endm

// EDX: both coordinates. CL: the shift. EBP: the light, or else the step.
.macro packed_start lit
    mov ecx, [esp + 36]
    mov edx, [esp + 40]
    mov ebp, [esp + 44 - 16 * \lit]
.endm

.macro packed_pixel lit, masked, pixel, offset
    movzx ebx, dh
    shld ebx, edx, cl
    .if \lit
    add edx, [esp + 44]
    .else
    add edx, ebp
    .endif
    span_texel \lit, \masked, \pixel, \offset, ebx, [esi + ebx]
.endm

// EDX, EBX: the fractions of u and v, whose carries step the address.
.macro walk_start lit
    mov edx, [esp + 36]
    mov ebx, [esp + 40]
    mov ebp, [esp + 28]
.endm

.macro walk_pixel lit, masked, pixel, offset
    span_texel \lit, \masked, \pixel, \offset, ecx, [esi]
    add ebx, [esp + 48]
    sbb ecx, ecx
    add edx, [esp + 44]
    adc esi, [esp + 4 * ecx + 56]
.endm

// Draws EAX pixels, two at a time and `round` in each loop. The second argument is their end.
.macro span_loop name, kind, lit, masked, round
    test al, 1
    jz 2f
    \kind\()_pixel \lit, \masked, al, 0
    .if \masked == 0
    mov [edi], al
    .endif
    inc edi
2:  mov eax, edi
    sub eax, [esp + 24]
    jz 4f
    and eax, \round - 1
    sub edi, eax
    jmp [\name\()_entries + 2 * eax]
3:
    .set span_offset, 0
    .rept \round / 2
    texture_entry \name
    \kind\()_pixel \lit, \masked, al, span_offset
    \kind\()_pixel \lit, \masked, ah, span_offset+1
    .if \masked == 0
    mov [edi + span_offset], ax
    .endif
    .set span_offset, span_offset + 2
    .endr
    add edi, \round
    cmp edi, [esp + 24]
    jne 3b
4:
.endm

.macro span_kernel name, kind, lit, masked, round
    texture_begin \name
    \kind\()_start \lit
    mov eax, [esp + 24]
    add [esp + 24], edi
    span_loop \name, \kind, \lit, \masked, \round
    texture_end
.endm

// Puts the column of the `Side` that an argument points to in `to`, and steps it.
.macro band_side to, argument
    mov ebx, [esp + \argument]
    mov \to, [ebx + {X}]
    mov edx, [ebx + {PART}]
    sub [ebx + {SLACK}], edx
    jnc 7f
    mov edx, [ebx + {HEIGHT}]
    add [ebx + {SLACK}], edx
7:  mov edx, [ebx + {WHOLE}]
    adc [ebx + {X}], edx
.endm

// Puts the value at column EDI of a plane, which is three arguments, in `to`, and steps it.
.macro band_plane to, argument
    mov \to, [esp + \argument + 8]
    add [esp + \argument], \to
    mov \to, [esp + \argument + 4]
    imul \to, edi
    add \to, [esp + \argument]
.endm

.macro band_kernel name, lit
    texture_begin \name
    packed_start \lit
5:  band_side edi, 48
    band_side eax, 52
    band_plane edx, 56
    band_plane ebx, 68
    shr ebx, 16
    mov dx, bx
    mov ebx, [esp + 40]
    add ebx, [esp + 20]
    mov [esp + 20], ebx
    add edi, ebx
    add eax, ebx
    mov [esp + 24], eax
    sub eax, edi
    span_loop \name, packed, \lit, 0, 32
    dec dword ptr [esp + 80]
    jnz 5b
    texture_end
.endm

band_kernel mode13_band, 0
band_kernel mode13_band_lit, 1

.irp kind, packed, walk
    span_kernel mode13_\kind, \kind, 0, 0, 32
    span_kernel mode13_\kind\()_lit, \kind, 1, 0, 32
    span_kernel mode13_\kind\()_masked, \kind, 0, 1, 16
    span_kernel mode13_\kind\()_both, \kind, 1, 1, 16
    .section .rodata.mode13_\kind\()_spans, "a"
    .balign 4
    .global mode13_\kind\()_spans
mode13_\kind\()_spans:
    .long mode13_\kind, mode13_\kind\()_lit, mode13_\kind\()_masked, mode13_\kind\()_both
.endr

// BH, EDX: a colour or a level, and its fraction. CL, EBP: the step. ESI: if `lit`, the tables.
.macro gouraud_start lit
    mov edx, [esp + 28]
    mov ebp, [esp + 36]
    xor ebx, ebx
    mov bh, [esp + 30]
    mov cl, [esp + 38]
    shl edx, 16
    shl ebp, 16
.endm

.macro gouraud_pixel lit, masked, pixel, offset
    .if \lit
    mov bl, [edi + \offset]
    mov \pixel, [esi + ebx]
    .else
    mov \pixel, bh
    .endif
    add edx, ebp
    adc bh, cl
.endm

span_kernel mode13_ramp, gouraud, 0, 0, 16
span_kernel mode13_shade, gouraud, 1, 0, 16

// ESI: the nearness. EDX: its step. EBP: the end. Returns the address at which it stopped.
.macro depth_kernel name, hidden
    texture_begin \name
    mov eax, [esp + 24]
    mov edx, [esp + 28]
    lea ebp, [edi + 4 * eax]
    neg eax
    and eax, 15
    shl eax, 2
    sub edi, eax
    jmp [\name\()_entries + eax]
2:
    .set depth_offset, 0
    .rept 16
    texture_entry \name
    cmp esi, [edi + depth_offset]
    .if \hidden
    jge 3f
    .else
    jl 3f
    mov [edi + depth_offset], esi
    .endif
    add esi, edx
    .subsection 1
3:  add edi, depth_offset
    jmp 4f
    .subsection 0
    .set depth_offset, depth_offset + 4
    .endr
    add edi, 64
    cmp edi, ebp
    jne 2b
4:  mov eax, edi
    texture_end
.endm

depth_kernel mode13_pass_hidden, 1
depth_kernel mode13_pass_nearest, 0
.text
