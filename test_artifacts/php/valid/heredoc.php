<?php
function page($user) {
    return trim(<<<TXT
        It's {$user['name']} (guest
        TXTFILE is not the end ]
        TXT);
}
