// The kernels that are picked from a table, or too long to repeat at each use.

// Runs `row` as often as `count`, a register, says, 2 to the `shift` times in each loop.
// `low` is the register's low byte.
.macro rows row, count, low, shift
    test \low, (1 << \shift) - 1
    jz 3f
2:  \row
    dec \count
    test \low, (1 << \shift) - 1
    jnz 2b
3:  shr \count, \shift
    jz 5f
4:
    .rept 1 << \shift
    \row
    .endr
    dec \count
    jnz 4b
5:
.endm

// Starts a table of the places that `entry` marks.
.macro table name
    .section .rodata.\name, "a"
    .balign 4
    .global \name
\name:
    .section .text.\name, "ax"
\name\()_code:                      // names them in profiles
.endm

.macro entry name
9:
    .pushsection .rodata.\name, "a"
    .long 9b
    .popsection
.endm

// EAX: a `RectCopier`. ECX: from. EDI: to. EDX: the height.
.macro copy_row
    .if width > {SHORT_ROW}
    mov ecx, [eax + 12]
    rep movsd
    .else
    .rept width / 4
    movsd
    .endr
    .endif
    .if tail & 2
    movsw
    .endif
    .if tail & 1
    movsb
    .endif
    add esi, [eax + 4]
    add edi, [eax + 8]
.endm

table mode13_copy_rows
.set width, 0
.rept {SHORT_ROW} + 5
    .if width > {SHORT_ROW}
    .set tail, width - {SHORT_ROW} - 1
    .else
    .set tail, width
    .endif
    entry mode13_copy_rows
    push esi
    mov esi, ecx
    rows copy_row, edx, dl, 3
    pop esi
    ret
    .set width, width + 1
.endr

// EAX: the colour, four times. EBX: the width above the height. EDI: to. On the stack: the pitch.
// Then ESI holds the width's quads, EDX the rest of it, and the stack the pitch less the quads.
.macro fill_rows row, shift
    entry mode13_fill_rows
    push esi
    push edx
    mov esi, ebx
    shr esi, 16
    movzx ebx, bx
    mov edx, esi
    and esi, -4
    sub [esp + 12], esi
    sub edx, esi
    shr esi, 2
    mov ecx, edx
    shr ecx, 1
    rows \row, ebx, bl, \shift
    pop edx
    pop esi
    ret
.endm

.macro fill_quads
    mov ecx, esi
    rep stosd
    add edi, [esp + 12]
.endm

.macro fill_quads_and_more
    mov ecx, esi
    rep stosd
    mov [edi + edx - 4], eax
    add edi, [esp + 12]
.endm

.macro fill_bytes
    mov [edi], al
    mov [edi + edx - 1], al
    mov [edi + ecx], al
    add edi, [esp + 12]
.endm

table mode13_fill_rows
fill_rows fill_quads, 3
fill_rows fill_quads_and_more, 3
fill_rows fill_bytes, 2

// EDX: the image's row. EBX, ECX: the columns and their count. EDI: to. EAX: rows to fill, pitch.
// The loop is entered where whole rounds are left, as in Duff's device.
table mode13_stretch_entries
.global mode13_stretch
mode13_stretch:
    push esi
    push ecx
    push edi
    lea esi, [edi + ecx]
    push esi
    mov esi, edx
    mov edx, ecx
    neg edx
    and edx, 31
    sub edi, edx
    sub ebx, edx
    sub ebx, edx
    jmp [mode13_stretch_entries + 4 * edx]
2:
.set index, 0
.rept 16
    entry mode13_stretch_entries
    movzx edx, word ptr [ebx + 2 * index]
    mov cl, [esi + edx]
    movzx edx, word ptr [ebx + 2 * index + 2]
    mov ch, [esi + edx]
    mov [edi + index], cx
1:
    .subsection 1                   // an odd count starts with the second of a pair
    entry mode13_stretch_entries
    movzx edx, word ptr [ebx + 2 * index + 2]
    mov cl, [esi + edx]
    mov [edi + index + 1], cl
    jmp 1b
    .subsection 0
    .set index, index + 2
.endr
    add ebx, 64
    add edi, 32
    cmp edi, [esp]
    jne 2b
    mov ebx, [eax]
3:  dec ebx
    jz 5f
    mov esi, [esp + 4]
    mov edi, esi
    add edi, [eax + 4]
    mov [esp + 4], edi
    mov ecx, [esp + 8]
    cmp ecx, 4
    jb 4f
    mov edx, [esi + ecx - 4]
    mov [edi + ecx - 4], edx
    shr ecx, 2
    rep movsd
    jmp 3b
4:  rep movsb
    jmp 3b
5:  add esp, 12
    pop esi
    ret

// EAX: a `Sampler`. EDX, EBX: u and v. EDI, ECX: to, and the count. The carries out of the two
// fractions step the address, with no multiply. Entered as above.
table mode13_sample_entries
.global mode13_sample
mode13_sample:
    push esi
    lea esi, [edi + ecx]
    mov [eax + 24], esi
    neg ecx
    and ecx, 15
    sub edi, ecx
    mov esi, ebx
    shr esi, 16
    imul esi, [eax + 20]
    add esi, [eax + 16]
    rol edx, 16                     // the whole part, left below the fraction, never carries
    add si, dx
    jnc 2f
    add esi, 0x10000
2:  shl ebx, 16
    jmp [mode13_sample_entries + 4 * ecx]
3:
.set index, 0
.rept 16
    entry mode13_sample_entries
    mov cl, [esi]
    test cl, cl
    jz 4f
    mov [edi + index], cl
4:  add ebx, [eax + 12]
    sbb ecx, ecx
    add edx, [eax + 8]
    adc esi, [eax + 4 * ecx + 4]
    .set index, index + 1
.endr
    add edi, 16
    cmp edi, [eax + 24]
    jne 3b
    pop esi
    ret
.text
