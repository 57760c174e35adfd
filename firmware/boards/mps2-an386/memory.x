/* The board has 4 MiB of each. Less RAM is quicker to paint and to inspect. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 48K
}
