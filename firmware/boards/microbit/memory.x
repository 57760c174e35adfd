/* nRF51822. The last 12 KiB of flash hold settings and baseline. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 244K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}
