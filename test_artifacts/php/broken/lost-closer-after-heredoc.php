<?php
class Mailer
{
    public function body(array $names): string
    {
        $text = <<<MAIL
        Hello :) here's the list {
        MAIL;
        foreach ($names as $name) {
            $text .= $name;
        return $text;
    }

    public function subject(): string
    {
        return 'News';
    }
}
