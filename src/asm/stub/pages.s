// The built-in host's memory: one region that only grows, mapped a page at a time.

// The last entry of the page directory maps the tables, and so the directory, here.
.set PAGE_TABLES, 0xFFC00000
.set PAGE_DIRECTORY, 0xFFFFF000
.set MAX_ALLOCATED, 0x40000000
// Where the memory of one device at a time is mapped.
.set DEVICE_BASE, MAX_ALLOCATED

.set SYSTEM_PAGE, 3
.set USER_PAGE, 7
.set FROM_VCPI, 0x200               // a bit that the processor leaves to us

allocate_memory:                    // BX:CX bytes, whole pages; returns their address in BX:CX
    pushw $FLAT
    pop %es
    push %bx
    push %cx
    popl %esi
    add allocated_end, %esi
    jc service_failed
    cmp $MAX_ALLOCATED, %esi
    ja service_failed
1:  mov mapped_end, %ebx
    cmp %esi, %ebx
    jae 3f
    call map_page
    jc service_failed               // what is mapped so far serves the next request
    addl $PAGE, mapped_end
    jmp 1b
3:  xchg %esi, allocated_end
    mov %si, FRAME_ECX(%bp)
    mov %si, FRAME_EDI(%bp)         // the handle is the address too
    shr $16, %esi
    mov %si, FRAME_EBX(%bp)
    mov %si, FRAME_ESI(%bp)
    jmp return_to_program

map_device:                         // SI:DI bytes at the page BX:CX; returns their address in BX:CX
    pushw $FLAT
    pop %es
    push %bx
    push %cx
    popl %edx
    push %si
    push %di
    popl %esi
    mov $DEVICE_BASE, %ebx
    movw $DEVICE_BASE >> 16, FRAME_EBX(%bp)
    mov %bx, FRAME_ECX(%bp)
    or $USER_PAGE, %dl
1:  pushal
    call make_table
    popal
    jc service_failed
    mov %ebx, %edi
    shr $12, %edi
    mov %edx, %es:PAGE_TABLES(, %edi, 4)
    add $PAGE, %ebx
    add $PAGE, %edx
    sub $PAGE, %esi
    ja 1b
    jmp flush_pages

// Sees that linear address EBX has a page table, or returns the carry flag. ES is FLAT.
make_table:
    mov %ebx, %edi
    shr $22, %edi
    testb $1, %es:PAGE_DIRECTORY(, %edi, 4)
    jnz 1f
    call take_page
    jc 1f
    mov %edx, %es:PAGE_DIRECTORY(, %edi, 4)
    shl $12, %edi
    add $PAGE_TABLES, %edi
    mov $PAGE / 4, %ecx
    xor %eax, %eax
    rep stosl %eax, %es:(%edi)
1:  ret

// Puts a new page at linear address EBX, likewise.
map_page:
    call make_table
    jc 2f
    shr $12, %ebx
    call take_page
    jc 2f
    mov %edx, %es:PAGE_TABLES(, %ebx, 4)
2:  ret

unmap_pages:                        // the first ECX of the block whose handle is ESI
    pushw $FLAT
    pop %es
    shr $10, %esi
1:  andb $~1, %es:PAGE_TABLES - 4(%esi, %ecx, 4)
    loop 1b
flush_pages:
    mov %cr3, %eax
    mov %eax, %cr3
    jmp return_to_program

// Returns a page table entry in EDX, or the carry flag. Takes from the top, because old RAM disks
// take from the bottom without telling the BIOS.
take_page:
    mov pool_end, %edx
    sub $PAGE, %edx
    jc 1f
    cmp pool_start, %edx
    jb 1f
    mov %edx, pool_end
    or $USER_PAGE, %dl
    ret
1:  cmpb $VCPI, way_in
    stc
    jne 2f
    mov $0xDE04, %ax
    lcalll *vcpi_entry
    and $-PAGE, %dx
    or $USER_PAGE | FROM_VCPI, %dx
    neg %ah
2:  ret

// Gives the VCPI server its pages back: the program's, then the tables that mapped them.
free_pages:
    pushw $FLAT
    pop %es
    mov $PAGE_TABLES + ((PROGRAM_BASE + GUARD_SIZE) >> 10), %esi
    mov mapped_end, %edi
    shr $10, %edi
    add $PAGE_TABLES, %edi
    call 2f
    mov $PAGE_DIRECTORY + 4, %esi
    mov $PAGE_DIRECTORY + PAGE - 4, %edi
    jmp 2f
1:  mov %es:(%esi), %edx
    add $4, %esi
    test $FROM_VCPI, %dx
    jz 2f
    and $-PAGE, %dx
    mov $0xDE05, %ax
    lcalll *vcpi_entry
2:  cmp %edi, %esi
    jb 1b
    ret
