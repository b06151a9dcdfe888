// EBX, ECX: the start and end of the spans. EAX: the target's corner and pitch, the first
// column that shows and the one after the last.

.macro each_span cut_left, cut_right
2:  movzx edi, word ptr [ebp + ebx + {START}]
    movzx ecx, word ptr [ebp + ebx + {END}]
    .if \cut_left
    cmp edi, [eax + 8]
    jae 3f
    mov edi, [eax + 8]
3:
    .endif
    .if \cut_right
    cmp ecx, [eax + 12]
    jbe 3f
    mov ecx, [eax + 12]
3:
    .endif
    sub ecx, edi
    .if \cut_left || \cut_right
    jle 4f
    .endif
    mov esi, [ebp + ebx + {ROW}]
    add esi, edi
    movzx edx, word ptr [ebp + ebx + {Y}]
    imul edx, [eax + 4]
    add edi, edx
    add edi, [eax]
    cmp ecx, 4
    jb 5f
    mov edx, [esi + ecx - 4]
    mov [edi + ecx - 4], edx
    shr ecx, 2
    rep movsd
4:  add ebx, {SIZE}
    jnz 2b
    jmp 8f
5:  rep movsb
    jmp 4b
.endm

    push esi
    push ebp
    mov ebp, ecx
    sub ebx, ecx                    // counts up to zero
    jz 8f
    cmp dword ptr [eax + 8], 0
    jne 6f
    cmp dword ptr [eax + 12], -1
    jne 9f
    each_span 0, 0
9:  each_span 0, 1
6:  cmp dword ptr [eax + 12], -1
    jne 7f
    each_span 1, 0
7:  each_span 1, 1
8:  pop ebp
    pop esi
.purgem each_span
